# frozen_string_literal: true

module Trysquare
  class Steps
    # Undo. SketchUp has no reader for its stack, so only a step known to be on top is taken back.
    module History
      private

      # @return [Hash] the step's name, and its witness as read before the step and now
      def step_undo(_step)
        step = @document.steps.last
        raise Refusal.new(:undo_refused, "edited") unless step
        raise Refusal.new(:undo_refused, "other_client") unless step[:client] == @client
        raise Refusal.new(:undo_refused, "not_undoable") unless step[:undoable]

        undone = @document.ours { Sketchup.undo }.include?(:undo)
        on_abort << -> { @document.ours { Sketchup.redo } } if undone
        on_commit << -> { @document.steps.pop }
        { name: step[:name], undone: undone, before: step[:before],
          after: Reading.new(@document, step[:witness]).slice }
      end
    end
  end
end
