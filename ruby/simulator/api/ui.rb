# frozen_string_literal: true

# Timers, menus and windows.
module UI
  class << self
    # @param seconds [Numeric]
    # @param repeat [Boolean]
    # @return [Integer]
    def start_timer(seconds, repeat = false, &block)
      raise LocalJumpError, "no block given" unless block

      Simulator.app.timers.start(Take.float(seconds), repeat, block)
    end

    # @param id [Integer]
    # @return [nil]
    def stop_timer(id)
      Simulator.app.timers.stop(Take.integer(id))
      nil
    end

    # @param name [String]
    # @return [Sketchup::Menu]
    def menu(name = "Plugins")
      title = name == "Plugins" ? "Extensions" : Take.string(name)
      known = %w[File Edit View Camera Draw Tools Window Extensions Help Developer].include?(title)
      known ? Give.object(Sketchup::Menu, :@path, [title]) : raise(ArgumentError, "there is no menu #{name}")
    end

    # @param message [#to_s]
    # @param type [Integer]
    # @return [Integer]
    def messagebox(message, type = MB_OK)
      Simulator.app.desktop.prompt(message.to_s, (IDOK if [MB_OK, MB_MULTILINE].include?(type)))
    end

    # @param url [String]
    # @return [true]
    def openURL(url) # rubocop:disable Naming/MethodName
      Simulator.app.desktop.urls << Take.string(url)
      true
    end

    # @return [nil]
    def beep; end
  end

  # An action for a menu.
  class Command
    # @!attribute [rw] menu_text
    #   @return [String]
    # @!attribute [rw] tooltip
    #   @return [String]
    # @!attribute [rw] status_bar_text
    #   @return [String]
    # @!attribute [rw] small_icon
    #   @return [String]
    # @!attribute [rw] large_icon
    #   @return [String]
    # @!attribute [rw] extension
    #   @return [SketchupExtension, nil]
    attr_accessor :menu_text, :tooltip, :status_bar_text, :small_icon, :large_icon, :extension
    # @return [Proc]
    attr_reader :proc

    # @param menu_text [String]
    def initialize(menu_text, &action)
      raise ArgumentError, "tried to create a command without a block" unless action

      @menu_text = Take.string(menu_text)
      @proc = action
      @validation = nil
      @tooltip = @status_bar_text = @small_icon = @large_icon = ""
    end

    # @return [self]
    def set_validation_proc(&validation)
      @validation = validation
      self
    end

    # @return [Proc, nil]
    def get_validation_proc
      @validation
    end
  end

  # A window with a web page. The simulator runs no page: Simulator.dialogs acts for it.
  class HtmlDialog
    STYLE_WINDOW = 0
    STYLE_DIALOG = 1
    STYLE_UTILITY = 2

    # @param options [Hash]
    def initialize(options = {})
      raise TypeError, "wrong argument type (expected Hash)" unless options.is_a?(Hash)

      @dialog = Simulator::Desktop::Dialog.new(self, options, nil, nil, nil, {}, [])
    end

    %i[html file url].each do |source|
      define_method(:"set_#{source}") do |text|
        @dialog[source] = Take.string(text)
        nil
      end
    end

    %i[on_closed can_close].each do |hook|
      define_method(:"set_#{hook}") do |&block|
        @dialog[hook] = block
        true
      end
    end

    # @param name [String]
    # @return [true]
    def add_action_callback(name, &callback)
      @dialog.callbacks[Take.string(name)] = callback
      true
    end

    # @param script [String]
    # @return [nil]
    def execute_script(script)
      @dialog.scripts << Take.string(script)
      nil
    end

    # @return [nil]
    def show
      Simulator.dialogs << @dialog unless open?
      nil
    end

    # @return [Boolean]
    def visible?
      open?
    end

    # Closing clears the callbacks.
    #
    # @return [nil]
    def close
      return unless open? && (@dialog.can_close.nil? || @dialog.can_close.call)

      Simulator.dialogs.delete_if { |dialog| dialog.equal?(@dialog) }
      @dialog.callbacks.clear
      @dialog.on_closed&.call
      nil
    end

    # @return [nil]
    def bring_to_front; end

    # @return [true]
    def center
      true
    end

    # @param width [Integer]
    # @param height [Integer]
    # @return [true]
    def set_size(width, height)
      @dialog.options = @dialog.options.merge(width: Take.integer(width), height: Take.integer(height))
      true
    end

    # @param left [Integer]
    # @param top [Integer]
    # @return [true]
    def set_position(left, top)
      @dialog.options = @dialog.options.merge(left: Take.integer(left), top: Take.integer(top))
      true
    end

    private

    # @return [Boolean]
    def open?
      Simulator.dialogs.any? { |dialog| dialog.equal?(@dialog) }
    end
  end
end

module Sketchup
  # A menu or a submenu.
  class Menu
    private_class_method :new

    # @param title [String]
    # @return [Sketchup::Menu]
    def add_submenu(title)
      Give.object(Menu, :@path, [*@path, Take.string(title)])
    end

    # @param title [String, UI::Command]
    # @return [Integer]
    def add_item(title, &action)
      validation = nil
      if title.is_a?(UI::Command)
        title, action, validation = %i[@menu_text @proc @validation].map { |name| title.instance_variable_get(name) }
      end
      raise ArgumentError, "a menu item needs a block" unless action

      items.push(Simulator::Desktop::Item.new([*@path, Take.string(title)], action, validation)).size
    end

    # @return [nil]
    def add_separator; end

    # @param item [Integer]
    # @return [true]
    def set_validation_proc(item, &validation)
      items.fetch(item - 1).validation = validation
      true
    end

    private

    # @return [Array<Simulator::Desktop::Item>]
    def items
      Simulator.app.desktop.items
    end
  end
end
