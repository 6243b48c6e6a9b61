# frozen_string_literal: true

module Simulator
  # Finds what was stored within SketchUp's tolerance of a point, in constant time.
  class PointIndex
    CELLS_PER_INCH = 16.0
    # Keeps round numbers away from the borders of cells.
    SHIFT = 0.371
    MARGIN = TOLERANCE * CELLS_PER_INCH

    def initialize
      @cells = {}
    end

    # @param point [Array<Float>]
    # @return [Object] the value
    def store(point, value)
      (@cells[key(*point.map { |coordinate| ((coordinate * CELLS_PER_INCH) + SHIFT).floor })] ||= []).push(point, value)
      value
    end

    # @yieldparam value [Object] optionally, a further test
    # @return [Object, nil]
    def find(point, &test)
      x = (point[0] * CELLS_PER_INCH) + SHIFT
      y = (point[1] * CELLS_PER_INCH) + SHIFT
      z = (point[2] * CELLS_PER_INCH) + SHIFT
      low = key((x - MARGIN).floor, (y - MARGIN).floor, (z - MARGIN).floor)
      high = key((x + MARGIN).floor, (y + MARGIN).floor, (z + MARGIN).floor)
      return search(low, point, &test) if low == high

      xs, ys, zs = [x, y, z].map { |scaled| [(scaled - MARGIN).floor, (scaled + MARGIN).floor].uniq }
      xs.product(ys, zs).filter_map { |cell| search(key(*cell), point, &test) }.first
    end

    private

    def key(column, row, level)
      (column * 73_856_093) + (row * 19_349_663) + (level * 83_492_791)
    end

    def search(key, point)
      cell = @cells[key] or return
      index = 0
      while index < cell.size
        value = cell[index + 1]
        return value if Vec.same?(cell[index], point) && (!block_given? || yield(value))

        index += 2
      end
    end
  end
end
