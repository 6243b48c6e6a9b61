# frozen_string_literal: true

module Sketchup
  # An entity that can be seen. Locks do not stop a script from editing it.
  class Drawingelement < Entity
    flag :hidden
    flag :visible, :hidden, negated: true
    flag :casts_shadows, :casts_no_shadows, negated: true
    flag :receives_shadows, :receives_no_shadows, negated: true

    def bounds
      Give.box(record.box_in(record.container.frame))
    end

    def erase!
      history.draw("Erase") { Simulator::Eraser.erase([record]) }
      nil
    end

    def layer
      record.layer.handle
    end

    def layer=(layer)
      record.edit(:layer, Take.layer(layer, record.doc))
    end

    def material
      record.material&.handle
    end

    def material=(material)
      paint(:material, material)
    end

    private

    def paint(side, material)
      history.edit("Paint") { record.set(side, Take.material(material, record.doc)) }
    end
  end
end
