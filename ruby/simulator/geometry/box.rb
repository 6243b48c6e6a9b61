# frozen_string_literal: true

module Simulator
  # Arithmetic on boxes: arrays of the three lowest coordinates, then the three highest.
  module Box
    EMPTY = [1e30, 1e30, 1e30, -1e30, -1e30, -1e30].freeze

    module_function

    # @param box [Array<Float>]
    # @return [Boolean]
    def empty?(box)
      box[0] > box[3]
    end

    # @param points [Array<Array<Float>>]
    # @return [Array<Float>]
    def around(points)
      return EMPTY if points.empty?

      xs, ys, zs = points.transpose
      [xs.min, ys.min, zs.min, xs.max, ys.max, zs.max]
    end

    # @param one [Array<Float>]
    # @param two [Array<Float>]
    # @return [Array<Float>]
    def union(one, two)
      [[one[0], two[0]].min, [one[1], two[1]].min, [one[2], two[2]].min,
       [one[3], two[3]].max, [one[4], two[4]].max, [one[5], two[5]].max]
    end

    # @param box [Array<Float>]
    # @param index [Integer] its bits pick the high x, y and z
    # @return [Array<Float>]
    def corner(box, index)
      [box[3 * index[0]], box[1 + (3 * index[1])], box[2 + (3 * index[2])]]
    end

    # @param box [Array<Float>]
    # @return [Array<Array<Float>>]
    def corners(box)
      empty?(box) ? [] : Array.new(8) { |index| corner(box, index) }
    end

    # @param box [Array<Float>]
    # @return [Array<Float>]
    def center(box)
      Array.new(3) { |axis| (box[axis] + box[axis + 3]) / 2 }
    end

    # @param box [Array<Float>]
    # @return [Array<Float>]
    def size(box)
      empty?(box) ? Vec::ZERO : [box[3] - box[0], box[4] - box[1], box[5] - box[2]]
    end

    # @param box [Array<Float>]
    # @param matrix [Array<Float>]
    # @return [Array<Float>] the box around the transformed box: loose, when that is rotated
    def transform(box, matrix)
      return EMPTY if empty?(box)

      matrix = Matrix.unweighted(matrix)
      moved = matrix[12, 3] * 2
      3.times do |row|
        x = matrix[row]
        y = matrix[row + 4]
        z = matrix[row + 8]
        moved[row] += (x * box[x < 0 ? 3 : 0]) + (y * box[y < 0 ? 4 : 1]) + (z * box[z < 0 ? 5 : 2])
        moved[row + 3] += (x * box[x < 0 ? 0 : 3]) + (y * box[y < 0 ? 1 : 4]) + (z * box[z < 0 ? 2 : 5])
      end
      moved
    end

    # @param one [Array<Float>]
    # @param two [Array<Float>]
    # @return [Boolean]
    def touch?(one, two)
      one[0] - TOLERANCE <= two[3] && two[0] - TOLERANCE <= one[3] && one[1] - TOLERANCE <= two[4] &&
        two[1] - TOLERANCE <= one[4] && one[2] - TOLERANCE <= two[5] && two[2] - TOLERANCE <= one[5]
    end
  end
end
