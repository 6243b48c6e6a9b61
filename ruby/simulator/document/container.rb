# frozen_string_literal: true

require_relative "catalog"

module Simulator
  # The elements of a model or of a definition.
  class Container < Facet
    include Roster

    # Larger containers keep their search indexes between operations.
    KEEPS_INDEXES = 256

    # @return [Array<Element>]
    attr_reader :items
    # @return [Annotation, nil]
    attr_writer :section

    # @param owner [Document, DefinitionRecord]
    def initialize(owner)
      super(owner, Sketchup::Entities)
      @items = []
      @extent = @vertices = @shapes = @section = nil
    end

    # @param element [Element]
    # @return [void]
    def insert(element)
      place(element)
      @shapes.store(element.box, element) if @shapes && (element.is_a?(EdgeRecord) || element.is_a?(FaceRecord))
      @owner.contents_changed
      @owner.bounds_changed if @extent&.add(element)
    end

    # @param element [Element]
    # @return [void]
    def delete(element)
      displace(element)
      doc.suspect(owner) if items.empty?
      owner.contents_changed
      owner.bounds_changed if @extent&.delete(element)
    end

    # @param elements [Array<Element>] all its items, in the order that they are to have
    # @return [void]
    def reorder(elements)
      items.replace(elements).each_with_index { |element, slot| element.slot = slot }
    end

    # Call this before an element's bounds change.
    #
    # @param element [Element]
    # @return [void]
    def reshaping(element)
      owner.bounds_changed if element.alive && @extent&.refresh(element)
    end

    # Call this when a vertex moves.
    #
    # @return [void]
    def reshaped
      owner.contents_changed
      owner.bounds_changed if @extent
      @extent = @vertices = @shapes = nil
    end

    # @return [Annotation, nil] the active section plane
    def section
      @section if @section&.alive
    end

    # @return [Array<Float>] the bounds, in its own axes
    def box
      (@extent ||= Extent.new(items)).box
    end

    # @return [Array<Float>] the bounds, as scripts see them
    def shown_box
      matrix = frame or return box
      items.inject(Box::EMPTY) { |all, element| Box.union(all, element.box_in(matrix)) }
    end

    # While it is open for editing, or holds what is, scripts see it in the world's coordinates.
    #
    # @return [Array<Float>, nil] the matrix from its own axes to those; nil when closed
    def frame
      doc.frame_of(self) unless doc.path.empty?
    end

    # @param point [Array<Float>]
    # @return [Array<Float>] a stored point as scripts see it
    def show(point)
      matrix = frame
      matrix ? Matrix.point(matrix, point) : point
    end

    # @param points [Array<Array<Float>>]
    # @return [Array<Array<Float>>] a script's points as they are stored
    def store(points)
      matrix = frame or return points
      back = Matrix.inverse(matrix)
      points.map { |point| Matrix.point(back, point) }
    end

    # @param motion [Array<Float>]
    # @return [Array<Float>] a script's transformation in its own axes
    def store_motion(motion)
      matrix = frame or return motion
      Matrix.multiply(Matrix.inverse(matrix), Matrix.multiply(motion, matrix))
    end

    # @return [Boolean]
    def mirrored?
      matrix = frame
      matrix ? Matrix.mirrors?(matrix) : false
    end

    # @param point [Array<Float>]
    # @return [VertexRecord, nil]
    def vertex_at(point)
      vertices.find(point, &:alive)
    end

    # @param point [Array<Float>]
    # @return [VertexRecord] the one at that point, made if need be
    def vertex(point)
      vertex_at(point) || VertexRecord.new(self, point).add
    end

    # @param vertex [VertexRecord]
    # @return [void]
    def index_vertex(vertex)
      @vertices&.store(vertex.at, vertex)
    end

    # @param box [Array<Float>]
    # @return [Array<EdgeRecord, FaceRecord>] at least those that touch the box
    def shapes_near(box)
      @shapes ||= BoxIndex.new.tap do |index|
        (items.grep(EdgeRecord) + items.grep(FaceRecord)).each { |shape| index.store(shape.box, shape) }
        doc.indexed << self
      end
      @shapes.near(box).select(&:alive).uniq
    end

    # @return [void]
    def drop_indexes
      @vertices = @shapes = nil if items.size < KEEPS_INDEXES
    end

    private

    # @return [PointIndex]
    def vertices
      @vertices ||= PointIndex.new.tap do |index|
        items.grep(EdgeRecord).flat_map(&:ends).uniq.each { |vertex| index.store(vertex.at, vertex) }
        doc.indexed << self
      end
    end
  end
end
