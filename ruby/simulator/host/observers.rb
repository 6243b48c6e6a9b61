# frozen_string_literal: true

module Simulator
  # The observers of one object. Any object may observe; it gets the events that it responds to.
  class Observers
    def initialize
      @list = []
    end

    # @param observer [Object]
    # @return [true]
    def add(observer)
      @list |= [observer]
      true
    end

    # @param observer [Object]
    # @return [Boolean] whether it was observing
    def remove(observer)
      observing = @list.include?(observer)
      @list -= [observer]
      observing
    end

    # @param event [Symbol]
    # @param arguments [Array]
    # @return [void]
    def notify(event, *arguments)
      @list.each { |observer| deliver(observer, event, arguments) }
    end

    # Sends the event only to those that ask to hear of the model that SketchUp starts with.
    #
    # @param event [Symbol]
    # @param arguments [Array]
    # @return [void]
    def notify_of_startup(event, *arguments)
      @list.each do |observer|
        expects = observer.respond_to?(:expectsStartupModelNotifications) && observer.expectsStartupModelNotifications
        deliver(observer, event, arguments) if expects
      end
    end

    private

    # @param observer [Object]
    # @param event [Symbol]
    # @param arguments [Array]
    # @return [void]
    def deliver(observer, event, arguments)
      Console.guard { observer.public_send(event, *arguments) } if observer.respond_to?(event)
    end
  end
end
