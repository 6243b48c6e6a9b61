# frozen_string_literal: true

module Simulator
  # The live records by persistent id. Under make_unique_keeps_ids several may have one id.
  class PidIndex
    def initialize
      @first = []
      @others = {}
    end

    def add(record)
      return @first[record.pid] = record unless @first[record.pid]

      (@others[record.pid] ||= []) << record
    end

    def delete(record)
      pid = record.pid
      others = @others[pid]
      @first[pid].equal?(record) ? @first[pid] = others&.shift : others.delete(record)
      @others.delete(pid) if others&.empty?
    end

    # @return [Record, nil]
    def [](pid)
      @first[pid] if pid.between?(1, @first.size)
    end

    # @return [Array<Record>]
    def all(pid)
      [self[pid], *@others[pid]].compact
    end
  end
end
