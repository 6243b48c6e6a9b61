# frozen_string_literal: true

require "json"
require "objspace"
require "socket"

# Makes things go wrong inside SketchUp's API, at each stage of a write.
module Mischief
  ERRORS = [RuntimeError, ArgumentError, TypeError, NoMemoryError, NotImplementedError, SyntaxError, LoadError,
            SecurityError, SystemStackError, SystemExit, Interrupt, IOError, Errno::EPIPE, Exception].freeze
  # Each stage is before or after an API method that the extension calls there.
  STAGES = {
    begun: [Sketchup::Model, :valid?, :after], opened: [Sketchup::Model, :start_operation, :after],
    applying: [Sketchup::Group, :transformation=, :after], reading: [Sketchup::Group, :locked?, :before],
    committing: [Sketchup::Model, :commit_operation, :before], committed: [Sketchup::Model, :commit_operation, :after],
    aborting: [Sketchup::Model, :abort_operation, :before]
  }.freeze

  class << self
    attr_reader :done, :left_open

    def start(seed, freeze)
      @random = Random.new(seed)
      @freeze = freeze
      @every = {}
      @done = Hash.new(0)
      @left_open = 0
      STAGES.each { |stage, (owner, name, moment)| owner.prepend(hook(stage, name, moment)) }
      Sketchup.singleton_class.prepend(hook(:between, :active_model, :before))
      UI.start_timer(0.01, true) { @left_open += 1 if !@busy && Simulator.operation_open? }
    end

    # `every` says how many passes of a stage there are to each fault of a kind.
    def stir(every)
      @every = every
    end

    # The next pass of the stage has this fault.
    def plant(kind, stage)
      @planted = [kind, stage]
    end

    def at(stage)
      return if @busy

      kind = @planted&.last == stage ? @planted.first.tap { @planted = nil } : draw(stage)
      return unless kind

      @done["#{kind} #{stage}"] += 1
      busy { send(kind) }
    end

    # The bytes that the extension holds on to, apart from the model.
    def held
      seen = {}.compare_by_identity
      pending = ObjectSpace.each_object(Trysquare::Bridge).to_a
      while (object = pending.pop)
        next if seen[object] || !(object.class.name || "").match?(/\A(Trysquare|Hash|Array|String)/)

        seen[object] = ObjectSpace.memsize_of(object)
        pending.concat(ObjectSpace.reachable_objects_from(object))
      end
      seen.values.sum
    end

    private

    def hook(stage, name, moment)
      Module.new do
        define_method(name) do |*args|
          Mischief.at(stage) if moment == :before
          super(*args).tap { Mischief.at(stage) if moment == :after }
        end
      end
    end

    def draw(stage)
      kinds = stage == :between ? @every.slice(:user_edit) : @every.reject { |kind, _| kind == :user_edit }
      kinds.keys.find { |kind| @random.rand(kinds[kind]).zero? }
    end

    def busy
      @busy = true
      yield
    ensure
      @busy = false
    end

    def kill
      instance = JSON.parse(File.read(File.join(ENV.fetch("TRYSQUARE_HOME"), "instances", "#{Process.pid}.json")))
      Process.kill(:KILL, instance["sidecar_pid"])
    rescue SystemCallError
      nil # It is between two lives.
    end

    def cut
      ObjectSpace.each_object(TCPSocket) { |socket| socket.shutdown unless socket.is_a?(TCPServer) || socket.closed? }
    rescue SystemCallError
      nil # The other end was quicker.
    end

    def freeze_up
      sleep(@freeze)
    end

    def reenter
      Simulator.fire_timers
    end

    def raise_error
      raise ERRORS.sample(random: @random)
    end

    def user_edit
      Workshop.edit { Workshop.model.set_attribute("user", "edits", @done.values.sum) } unless Simulator.operation_open?
    end
  end
end
