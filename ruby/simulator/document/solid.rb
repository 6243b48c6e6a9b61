# frozen_string_literal: true

module Simulator
  # Whether a container's faces enclose a volume, and how much.
  class Solid
    # @param items [Array<Element>]
    def initialize(items)
      @faces = items.grep(FaceRecord)
      @closed = !@faces.empty? && items.none?(InstanceRecord) &&
                items.grep(EdgeRecord).all? { |edge| edge.faces.size == 2 }
    end

    # @return [Boolean]
    def closed?
      @closed
    end

    # @return [Float] in the container's own axes, whichever way its faces are turned
    def volume
      @volume ||= begin
        origin = @faces[0].extent[0]
        signs.sum do |face, sign|
          sign * face.points.sum { |ring| Vec.dot(Vec.sub(ring[0], origin), Polygon.area_vector(ring)) }
        end.abs / 3
      end
    end

    private

    # 1 for each face that is turned like the first of its shell, -1 for the others.
    #
    # @return [Hash{FaceRecord => Integer}]
    def signs
      @faces.each_with_object({}) do |first, signs|
        next if signs[first]

        signs[first] = 1
        queue = [first]
        queue.each { |face| spread(face, signs, queue) }
      end
    end

    # @param face [FaceRecord]
    # @param signs [Hash{FaceRecord => Integer}]
    # @param queue [Array<FaceRecord>]
    # @return [void]
    def spread(face, signs, queue)
      face.edges.each do |edge|
        other = (edge.faces - [face]).first
        next if other.nil? || signs[other]

        signs[other] = face.reverses?(edge) == other.reverses?(edge) ? -signs[face] : signs[face]
        queue << other
      end
    end
  end
end
