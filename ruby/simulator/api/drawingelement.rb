# frozen_string_literal: true

module Sketchup
  # An entity that can be seen. Locks do not stop a script from editing it.
  class Drawingelement < Entity
    flag :hidden
    flag :visible, :hidden, negated: true
    flag :casts_shadows, :casts_no_shadows, negated: true
    flag :receives_shadows, :receives_no_shadows, negated: true

    # @return [Geom::BoundingBox]
    def bounds
      Give.box(record.box_in(record.container.frame))
    end

    # @return [nil]
    def erase!
      history.draw("Erase") { Simulator::Eraser.erase([record]) }
      nil
    end

    # @return [Sketchup::Layer]
    def layer
      record.layer.handle
    end

    # @param layer [Sketchup::Layer, String, nil]
    # @return [void]
    def layer=(layer)
      record.edit(:layer, Take.layer(layer, record.doc))
    end

    # @return [Sketchup::Material, nil]
    def material
      record.material&.handle
    end

    # @param material [Sketchup::Material, Sketchup::Color, String, Integer, Array<Numeric>, nil]
    # @return [void]
    def material=(material)
      paint(:material, material)
    end

    private

    # @param side [Symbol]
    # @param material [Sketchup::Material, Sketchup::Color, String, Integer, Array<Numeric>, nil]
    # @return [void]
    def paint(side, material)
      history.edit("Paint") { record.set(side, Take.material(material, record.doc)) }
    end
  end
end
