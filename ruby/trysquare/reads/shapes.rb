# frozen_string_literal: true

module Trysquare
  module Reads
    # The raw vertices, loops and edges of definitions. All measuring is left to the sidecar.
    module Shapes
      private

      # @param ids [Array<Integer>] definitions
      # @return [void]
      def read_shapes(ids)
        each_found(ids, definitions: true) do |definition|
          id = @index.note(definition)
          numbers = {}.compare_by_identity
          later(listed(definition.entities)) do |entity|
            case entity
            when Sketchup::Edge then add_edge(piece(id), entity, numbers)
            when Sketchup::Face then add_face(piece(id), entity, numbers)
            end
          end
        end
      end

      # @param id [Integer]
      # @return [Hash] this slice's share of the definition's geometry
      def piece(id)
        shapes = table(:shapes)
        shapes << { id: id, vertices: [], edges: [], faces: [] } unless shapes.last && shapes.last[:id] == id
        shapes.last
      end

      # @param piece [Hash]
      # @param edge [Sketchup::Edge]
      # @param numbers [Hash{Sketchup::Vertex => Integer}]
      # @return [void]
      def add_edge(piece, edge, numbers)
        piece[:edges].push(edge.persistent_id, number(piece, edge.start, numbers), number(piece, edge.end, numbers),
                           edge.soft? ? 1 : 0)
      end

      # @param piece [Hash]
      # @param face [Sketchup::Face]
      # @param numbers [Hash{Sketchup::Vertex => Integer}]
      # @return [void]
      def add_face(piece, face, numbers)
        loops = face.loops.map { |loop| loop.vertices.map { |vertex| number(piece, vertex, numbers) } }
        piece[:faces] << add_look({ id: face.persistent_id, loops: loops }, face)
      end

      # @param piece [Hash]
      # @param vertex [Sketchup::Vertex]
      # @param numbers [Hash{Sketchup::Vertex => Integer}]
      # @return [Integer] the vertex's place among the definition's
      def number(piece, vertex, numbers)
        numbers[vertex] ||= begin
          piece[:vertices].concat(vertex.position.to_a)
          numbers.size
        end
      end
    end
  end
end
