# frozen_string_literal: true

require "json"

# Runs the Ruby that a test leaves beside this file, from a timer of its own, as a user's other extension would.
module Mailbox
  REQUEST = File.join(__dir__, "request.rb")
  REPLY = File.join(__dir__, "reply.json")
  # Local variables last from one request to the next.
  SCOPE = TOPLEVEL_BINDING.dup

  def self.poll
    return unless File.exist?(REQUEST)

    code = File.read(REQUEST, encoding: "UTF-8")
    File.delete(REQUEST)
    File.binwrite("#{REPLY}.new", run(code))
    File.rename("#{REPLY}.new", REPLY)
  end

  def self.run(code)
    JSON.generate(value: plain(SCOPE.eval(code, "test")))
  rescue StandardError, ScriptError => e
    JSON.generate(error: "#{e.class}: #{e.message.scrub}\n#{e.backtrace.first(8).join("\n")}")
  end

  # Points, vectors, colours and collections become arrays, and a Length its inches.
  def self.plain(value)
    case value
    when nil, true, false, Integer, String then value
    when Numeric then value.to_f
    when Hash then value.transform_values { |member| plain(member) }
    else value.respond_to?(:to_a) ? value.to_a.map { |member| plain(member) } : value.to_s
    end
  end
end

UI.start_timer(0.01, true) { Mailbox.poll }
