# frozen_string_literal: true

# Prints the simulator's own CPU time for common jobs, on an empty model and on a large one.

require "tmpdir"
require_relative "../../simulator/simulator"

CORNERS = Array.new(8) { |index| [index[0] * 1.0, index[1] * 2.0, index[2] * 3.0] }.freeze
SIDES = [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]].freeze

def report(title, runs, &job)
  started = Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID)
  runs.times(&job)
  seconds = Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID) - started
  puts format("%<ms>9.3f ms  %<title>s", ms: seconds * 1000 / runs, title: title)
end

def write_box(model)
  model.start_operation("Box", true)
  group = model.entities.add_group
  group.entities.build { |builder| SIDES.each { |side| builder.add_face(CORNERS.values_at(*side)) } }
  group.entities.grep(Sketchup::Face) { |face| face.outer_loop.vertices.each(&:position) }
  model.commit_operation
end

model = Simulator.boot(year: 2024)
write_box(model)
model.active_view.zoom_extents
Dir.mktmpdir do |folder|
  report("picture of a box, 800 by 600", 3) { model.active_view.write_image("#{folder}/box.png", 800, 600, true) }
end
report("box written, read back and committed", 2000) { write_box(model) }
definition = model.definitions[0]
report("instance added", 100_000) { |index| model.entities.add_instance(definition, [index, 5, 0]) }
report("box written, read back and committed, among 100,000 parts", 2000) { write_box(model) }
