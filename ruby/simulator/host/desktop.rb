# frozen_string_literal: true

module Simulator
  # What a user would see and click: menus, message boxes, dialogs and opened links.
  class Desktop
    # A menu item. Its path is the labels from the menu bar down.
    Item = Struct.new(:path, :action, :validation)

    # The state behind a UI::HtmlDialog.
    Dialog = Struct.new(:handle, :options, :html, :file, :url, :callbacks, :scripts, :on_closed, :can_close) do
      # Calls an action callback, as the page's `sketchup.NAME(...)` would.
      #
      # @param name [String, Symbol]
      # @param arguments [Array]
      # @return [Object]
      def invoke(name, *arguments)
        callbacks.fetch(name.to_s).call(Object.new, *arguments)
      end
    end

    # @!attribute [r] items
    #   @return [Array<Item>]
    # @!attribute [r] answers
    #   @return [Array<Integer>]
    # @!attribute [r] messages
    #   @return [Array<String>]
    # @!attribute [r] urls
    #   @return [Array<String>]
    # @!attribute [r] dialogs
    #   @return [Array<Dialog>]
    attr_reader :items, :answers, :messages, :urls, :dialogs

    def initialize
      @items = []
      @answers = []
      @messages = []
      @urls = []
      @dialogs = []
    end

    # Shows a modal question.
    #
    # @param message [String]
    # @param default [Integer, nil] the answer if none is queued
    # @return [Integer]
    def prompt(message, default)
      messages << message
      answer = answers.shift || default
      raise NotModelled, "a user: queue an answer to #{message.inspect} with Simulator.answer" unless answer

      Simulator.app.timers.run_under_modal
      answer
    end

    # @param label [String] an item's label, or the end of its path, as in "Tools > Settings"
    # @return [void]
    def pick(label)
      wanted = label.split(" > ")
      found = items.select { |item| item.path.last(wanted.size) == wanted }
      raise ArgumentError, "#{found.size} menu items are labelled #{label.inspect}" unless found.size == 1

      item = found.first
      raise ArgumentError, "#{label.inspect} is disabled" if item.validation&.call&.anybits?(MF_GRAYED | MF_DISABLED)

      item.action.call
    end
  end
end
