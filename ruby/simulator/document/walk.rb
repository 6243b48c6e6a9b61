# frozen_string_literal: true

module Simulator
  # Visits all that is visible in a model, placement by placement.
  module Walk
    # Where a container is placed, the material that it inherits, and the section planes that cut it.
    Place = Struct.new(:matrix, :material, :planes, :mirrored) do
      # @param face [FaceRecord]
      # @return [Array<Array<Array<Float>>>] a face's rings, wound about its front even when mirrored
      def rings_of(face)
        face.rings.map { |ring| (mirrored ? ring.reverse : ring).map { |vertex| Matrix.point(matrix, vertex.at) } }
      end
    end

    class << self
      # @param doc [Document]
      # @param matrix [Array<Float>] applied to the whole model
      # @param selection_only [Boolean, nil]
      # @yieldparam elements [Array<Element>] the visible elements of one placement, instances aside
      # @yieldparam place [Place]
      # @return [void]
      def over(doc, matrix, selection_only: false, &block)
        return visit(doc.container, doc.container.items, Place.new(matrix, nil, []), &block) unless selection_only

        doc.selection.items.group_by(&:container).each do |container, elements|
          placed = Matrix.multiply(matrix, container.frame || Matrix::IDENTITY)
          visit(container, elements, Place.new(placed, nil, []), &block)
        end
      end

      private

      # @param container [Container]
      # @param elements [Array<Element>]
      # @param place [Place]
      # @return [void]
      def visit(container, elements, place, &block)
        place.mirrored = Matrix.mirrors?(place.matrix)
        place.planes += [container.section.plane_in(place.matrix)] if container.section
        instances, others = elements.select(&:shown?).partition { |element| element.is_a?(InstanceRecord) }
        yield others, place
        instances.each do |instance|
          inner = instance.definition.container
          matrix = Matrix.multiply(place.matrix, instance.matrix)
          visit(inner, inner.items, Place.new(matrix, instance.material || place.material, place.planes), &block)
        end
      end
    end
  end
end
