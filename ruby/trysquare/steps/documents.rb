# frozen_string_literal: true

require "fileutils"

module Trysquare
  class Steps
    # Steps that save the model or open another. None brings up a dialog.
    module Documents
      private

      # Saving binds the model to the path, so the file is written in place, with the old one kept meanwhile.
      # @param step [Hash]
      # @return [Hash]
      def step_save(step)
        path, spare = step.values_at(:path, :spare)
        state = [@model.path, @model.modified?]
        [on_commit, on_abort].each { |ending| ending << -> { FileUtils.rm_f(spare) } }
        FileUtils.cp(path, spare, preserve: true) if File.file?(path)
        # Once SketchUp holds the work to be saved, the new file stays whatever the verdict.
        on_abort << -> { put_back(path, spare) if state == [@model.path, @model.modified?] }
        { saved: @model.save(path) == true }
      end

      # @param path [String]
      # @param spare [String] the old file's copy, if there was one
      # @return [void]
      def put_back(path, spare)
        if File.file?(spare)
          File.rename(spare, path) unless File.file?(path) && FileUtils.identical?(spare, path)
        elsif @model.path.empty? || !File.identical?(path, @model.path)
          FileUtils.rm_f(path)
        end
      end

      # @param step [Hash]
      # @return [void]
      def step_save_copy(step)
        @model.save_copy(step[:path])
      end

      # @param step [Hash]
      # @return [Hash] the token of the model that is then active
      def step_open(step)
        unsaved = @model&.modified?
        if unsaved && !step[:discard]
          raise Refusal.new(:in_use, "The open model has unsaved work. Call save_model first, or, if the user " \
                                     "agrees to lose that work, pass discard_changes: true.")
        end
        # Closing first spares the user a prompt. On Windows it also makes the new model.
        @model.close(true) if unsaved
        Sketchup.file_new unless step[:path] || (unsaved && Sketchup.platform == :platform_win)
        newer = step[:path] && open_file(step[:path]) == Sketchup::Model::LOAD_STATUS_SUCCESS_MORE_RECENT
        @document.refresh
        { model: @document.token, discarded: unsaved, newer: newer }
      end

      # @param path [String]
      # @return [Integer, false]
      def open_file(path)
        quiet = Sketchup.version.to_i >= 26 ? { show_version_warning_dialog: false } : {}
        Sketchup.open_file(path, with_status: true, **quiet)
      end
    end
  end
end
