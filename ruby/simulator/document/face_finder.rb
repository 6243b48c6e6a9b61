# frozen_string_literal: true

module Simulator
  # Edge#find_faces: fills the areas that an edge bounds, in each plane that it shares with a neighbour.
  class FaceFinder
    # @param edge [EdgeRecord]
    def initialize(edge)
      @edge = edge
      @edges = edge.connected.grep(EdgeRecord)
    end

    # @return [Integer] how many faces were made
    def add_faces
      normals.sum do |normal|
        flat = @edges.select { |edge| Polygon.planar?(edge.extent, @edge.from.at, normal) }
        Regions.new(flat, normal).to_a.count { |rings| fill(rings[0]) }
      end
    end

    private

    # @return [Array<Array<Float>>]
    def normals
      along = Vec.sub(@edge.to.at, @edge.from.at)
      found = @edges.filter_map { |edge| Vec.unit(Vec.cross(along, Vec.sub(edge.to.at, @edge.from.at))) }
      found.each_with_object([]) do |normal, kept|
        kept << normal if kept.none? { |other| Vec.parallel?(normal, other) }
      end
    end

    # The face runs the way the edge does, unless it is on the ground.
    #
    # @param ring [Array<VertexRecord>]
    # @return [Boolean]
    def fill(ring)
      sides = Polygon.sides(ring)
      return false if Drafting.face_on(ring) || (sides & [@edge.ends, @edge.ends.reverse]).empty?

      face = FaceRecord.new([sides.include?(@edge.ends) ? ring : ring.reverse]).add
      face.reverse if Drafting.up_on_the_ground?(face.extent.map { |point| face.container.show(point) })
      true
    end
  end
end
