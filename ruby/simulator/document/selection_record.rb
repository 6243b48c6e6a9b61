# frozen_string_literal: true

module Simulator
  # The selected elements, in the order in which they were picked.
  class SelectionRecord < Facet
    # @return [Hash{Element => true}]
    attr_reader :picked

    # @param doc [Document]
    def initialize(doc)
      super(doc, Sketchup::Selection)
      self.picked = {}
    end

    # @param picked [Hash{Element => true}]
    # @return [void]
    def picked=(picked)
      @picked = picked.select { |element, _| element.alive }
      @items = nil
    end

    # @return [Array<Element>]
    def items
      @items ||= picked.keys
    end

    # @yieldparam picked [Hash{Element => true}] to be changed
    # @return [Integer] by how many the selection grew or shrank
    def change
      doc.history.set_view_state(self, :picked, picked) if doc.history.restoring_view?
      before = picked.size
      yield picked
      @items = nil
      observers&.notify(picked.empty? ? :onSelectionCleared : :onSelectionBulkChange, handle)
      (picked.size - before).abs
    end

    # @param elements [Array<Element>]
    # @return [void]
    def replace(elements)
      change { |picked| picked.replace(elements.to_h { |element| [element, true] }) } unless elements == items
    end

    # @param element [Element]
    # @return [void]
    def forget(element)
      @items = nil if @picked.delete(element)
    end
  end
end
