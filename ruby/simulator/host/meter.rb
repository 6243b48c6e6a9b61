# frozen_string_literal: true

module Simulator
  # Counts API calls and the time inside them. It costs nothing until the first one is made, which
  # wraps every API method.
  class Meter
    # Array, Numeric and String are Ruby's, and the simulator itself uses them.
    METERED = /\A(Sketchup|Geom|UI|Length)/.freeze

    class << self
      # @return [Meter, nil]
      attr_reader :current

      # @param meter [Meter, nil]
      # @return [void]
      def current=(meter)
        @current = meter
        wrappers if meter
      end

      private

      # @return [Array<Module>]
      def wrappers
        @wrappers ||= begin
          metered = Surface.callable.select { |entry| METERED.match?(entry.owner) }
          metered.group_by { |entry| Surface.home_of(entry) }.map { |home, entries| home.prepend(wrapper(entries)) }
        end
      end

      # @param entries [Array<Surface::Entry>]
      # @return [Module]
      def wrapper(entries)
        entries.each_with_object(Module.new) do |entry, wrapping|
          wrapping.define_method(entry.name) do |*arguments, &block|
            meter = Meter.current
            next super(*arguments, &block) unless meter

            meter.measure(entry.symbol, block) { |callback| super(*arguments, &callback) }
          end
          wrapping.send(:ruby2_keywords, entry.name)
        end
      end
    end

    # @return [Hash{String => Integer}] calls by documented name, such as "Sketchup::Group#name="
    attr_reader :calls

    # @return [Float] time inside API calls, less the time in the blocks that they yield to
    attr_reader :seconds

    def initialize
      @calls = Hash.new(0)
      @seconds = 0.0
      @entered = nil
    end

    # @return [Integer]
    def count
      calls.each_value.sum
    end

    # @param symbol [String]
    # @param block [Proc, nil] the caller's block
    # @yieldparam block [Proc, nil] the block to pass on
    # @return [Object]
    def measure(symbol, block)
      return yield(block) if @entered

      calls[symbol] += 1
      begin
        @entered = Timers.now
        yield(block && outside(block))
      ensure
        leave
      end
    end

    private

    # @return [void]
    def leave
      @seconds += Timers.now - @entered if @entered
      @entered = nil
    end

    # @param block [Proc]
    # @return [Proc]
    def outside(block)
      proc do |*arguments|
        inside = @entered
        leave
        block.call(*arguments)
      ensure
        @entered = Timers.now if inside
      end
    end
  end
end
