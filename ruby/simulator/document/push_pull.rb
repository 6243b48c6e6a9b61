# frozen_string_literal: true

module Simulator
  # Face#pushpull, for a lone face, the end of a prism, and a face set into another.
  class PushPull
    # @param face [FaceRecord]
    # @param offset [Array<Float>] along the face's normal
    def initialize(face, offset)
      @face = face
      @offset = offset
      @normal = face.normal
      @outward = Vec.dot(offset, @normal).positive?
      @container = face.container
      @drafting = Drafting.new(@container)
    end

    # @param copy [Boolean] whether the face stays as it is
    # @return [void]
    def run(copy)
      neighbours = @face.edges.flat_map(&:faces).uniq - [@face]
      return extrude_lone(copy) if neighbours.empty?
      return extrude(@face.rings) if copy
      return slide if prism_end?(neighbours)
      return sink if inset?(neighbours)

      raise NotModelled, "pushing or pulling a face that is joined to others in this way"
    end

    private

    # @param copy [Boolean]
    # @return [void]
    def extrude_lone(copy)
      extrude(@outward ? @face.rings : @face.rings.map(&:reverse))
      @face.reverse if @outward && !copy
    end

    # @param neighbours [Array<FaceRecord>]
    # @return [Boolean]
    def prism_end?(neighbours)
      neighbours.all? { |other| Vec.dot(other.normal, @normal).abs < 1e-9 } &&
        @face.rings.flatten.all? { |vertex| vertex.edges.size <= 3 }
    end

    # @param neighbours [Array<FaceRecord>]
    # @return [Boolean]
    def inset?(neighbours)
      @face.edges.all? { |edge| edge.faces.size == 2 } &&
        neighbours.all? { |other| Vec.parallel?(other.normal, @normal) }
    end

    # @return [void]
    def slide
      corners = @face.rings.flatten
      rails = corners.flat_map { |vertex| (vertex.edges.map { |edge| edge.other(vertex) } - corners).product([vertex]) }
      if rails.any? { |far, near| Vec.height(moved(near), far.at, Vec.sub(near.at, far.at)) < TOLERANCE**2 }
        raise NotModelled, "pushing a face to or past the end of its sides"
      end

      corners.each { |vertex| vertex.set(:at, moved(vertex)) }
    end

    # Pushed as far as the opposite face, it leaves a hole right through.
    #
    # @return [void]
    def sink
      outline = @face.rings[0].map { |vertex| moved(vertex) }
      opposite = @container.shapes_near(Box.around(outline)).grep(FaceRecord).any? do |other|
        outline.all? { |point| Polygon.within?(point, other.points, other.normal) }
      end
      @drafting.draw_face(outline).remove if opposite
      cap = extrude(@face.rings)
      cap.remove if opposite
      @face.remove
    end

    # @param vertex [VertexRecord]
    # @return [Array<Float>]
    def moved(vertex)
      Vec.add(vertex.at, @offset)
    end

    # @param rings [Array<Array<VertexRecord>>]
    # @return [FaceRecord] the far end
    def extrude(rings)
      far = rings.map { |ring| ring.map { |vertex| @container.vertex(moved(vertex)) } }
      rings.zip(far) do |near_ring, far_ring|
        Polygon.each_side(near_ring.zip(far_ring)) { |from, to| paint([[from[0], to[0], to[1], from[1]]]) }
        near_ring.zip(far_ring) { |near, over| soften(near, over) }
      end
      paint(far)
    end

    # @param rings [Array<Array<VertexRecord>>]
    # @return [FaceRecord]
    def paint(rings)
      face = Drafting.face_on(rings[0]) || @drafting.face_through(rings)
      %i[material back_material].each { |side| face.set(side, @face.send(side)) if @face.send(side) }
      face
    end

    # @param near [VertexRecord]
    # @param over [VertexRecord]
    # @return [void]
    def soften(near, over)
      curves = near.edges.filter_map(&:curve)
      return unless curves.size == 2 && curves[0].equal?(curves[1]) && !curves[0].polygon

      near.edge_to(over).set(:soft, true).set(:smooth, true)
    end
  end
end
