# frozen_string_literal: true

require "tmpdir"

# The application.
module Sketchup
  class << self
    def active_model
      app.document&.handle
    end

    def version
      app.release.version
    end

    def version_number
      app.release.version_number
    end

    # SketchUp has no Linux build, so Linux passes for macOS.
    def platform
      app.windows? ? :platform_win : :platform_osx
    end

    { is_pro?: true, is_64bit?: true, app_name: "SketchUp Pro", get_locale: "en-US", os_language: "en-US" }
      .each { |name, answer| define_method(name) { answer.dup } }

    def temp_dir
      Dir.tmpdir
    end

    def debug_mode?
      app.debug_mode == true
    end

    def debug_mode=(enabled)
      app.debug_mode = enabled
    end

    def undo
      app.document&.history&.undo
      nil
    end

    def redo
      app.document&.history&.redo
      nil
    end

    def add_observer(observer)
      app.observers.add(observer)
    end

    def remove_observer(observer)
      app.observers.remove(observer)
    end

    def file_new
      app.new_document
      self
    end

    def open_file(path, with_status: false, **later)
      unknown = later.keys - (Simulator.since?(2026) ? %i[show_version_warning_dialog] : [])
      raise ArgumentError, "unknown keyword: #{unknown.first}" unless unknown.empty?

      opened = Simulator::Skp.open(Take.string(path)) or return false
      app.show(opened, :onOpenModel)
      with_status ? Model::LOAD_STATUS_SUCCESS : true
    end

    def quit
      app.quitting = true
      self
    end

    def require(path)
      app.require_script(Take.string(path))
    end
    alias load require

    def register_extension(extension, load_on_start = false)
      app.extensions << extension
      extension.__send__(:register, load_on_start)
      true
    end

    def extensions
      ExtensionsManager.allocate
    end

    def find_support_file(name, folder = "")
      return unless app.plugins_dir

      first, *rest = File.join(folder, name).split("/").reject(&:empty?)
      File.join(app.plugins_dir, *rest).then { |path| path if first == "Plugins" && File.exist?(path) }
    end

    def read_default(section, key, default = nil)
      Simulator::Attributes.copy(app.preferences.fetch([section, key], default))
    end

    def write_default(section, key, value)
      app.preferences[[Take.string(section), Take.string(key)]] = Simulator::Attributes.copy(value)
      true
    end

    def format_length(length)
      Simulator::Units.text(Take.float(length))
    end

    # The simulator has no status bar.
    def set_status_text(_text = "", _position = SB_PROMPT); end

    def status_text=(text)
      Take.string(text)
    end

    private

    def app
      Simulator.app
    end
  end

  # The registered extensions.
  class ExtensionsManager
    include Enumerable

    def each(&block)
      Simulator.app.extensions.each(&block)
    end

    def [](key)
      key.is_a?(String) ? find { |extension| extension.name == key } : Simulator.app.extensions[key]
    end

    def keys
      map(&:name)
    end

    def size
      Simulator.app.extensions.size
    end
    alias length size
  end
end

# An extension's entry in the Extension Manager.
class SketchupExtension
  attr_accessor :name, :description, :version, :creator, :copyright
  attr_reader :extension_path

  def initialize(title, path)
    @name = title
    @extension_path = path
    @description = @creator = @copyright = ""
    @version = "1.0"
    @registered = @loaded = @load_on_start = false
  end

  def check
    register(true)
  end

  def uncheck
    @load_on_start = false
    true
  end

  def loaded?
    @loaded
  end

  def load_on_start?
    @load_on_start
  end

  def registered?
    @registered
  end

  private

  def register(load_now)
    @registered = true
    @load_on_start = load_now
    @loaded ||= load_now && Simulator.app.require_script(@extension_path) # rubocop:disable Naming/MemoizedInstanceVariableName
  end
end

def file_loaded?(file)
  Simulator.app.loaded_files.include?(file)
end

def file_loaded(file)
  Simulator.app.loaded_files << file
  nil
end
