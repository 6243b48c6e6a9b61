# frozen_string_literal: true

module Simulator
  # Measures rings: closed lists of points in one plane.
  module Polygon
    module_function

    # Yields each item of a ring with the one after it.
    #
    # @param ring [Array]
    # @return [void]
    def each_side(ring)
      size = ring.size
      size.times { |index| yield ring[index], ring[index + 1 - size] }
    end

    # @param ring [Array]
    # @return [Array<Array>] each item of a ring with the one after it
    def sides(ring)
      ring.zip(ring.rotate)
    end

    # @param ring [Array<Array<Float>>]
    # @return [Array<Float>] along the normal, and as long as the area
    def area_vector(ring)
      origin_x, origin_y, origin_z = ring[0]
      sum_x = sum_y = sum_z = last_x = last_y = last_z = 0.0
      ring.each do |point|
        x = point[0] - origin_x
        y = point[1] - origin_y
        z = point[2] - origin_z
        sum_x += (last_y * z) - (last_z * y)
        sum_y += (last_z * x) - (last_x * z)
        sum_z += (last_x * y) - (last_y * x)
        last_x = x
        last_y = y
        last_z = z
      end
      [sum_x / 2, sum_y / 2, sum_z / 2]
    end

    # @param ring [Array<Array<Float>>]
    # @return [Array<Float>, nil] nil if the ring has no area
    def normal(ring)
      Vec.unit(area_vector(ring))
    end

    # @param rings [Array<Array<Array<Float>>>] the outline, then the holes
    # @return [Float]
    def area(rings)
      outline, *holes = rings.map { |ring| Vec.length(area_vector(ring)) }
      outline - holes.sum
    end

    # @param points [Array<Array<Float>>]
    # @param origin [Array<Float>]
    # @param normal [Array<Float>]
    # @return [Boolean]
    def planar?(points, origin, normal)
      level = Vec.dot(origin, normal)
      points.all? { |point| (Vec.dot(point, normal) - level).abs <= TOLERANCE }
    end

    # @param normal [Array<Float>]
    # @return [Array(Integer, Integer)] the two axes in which the plane is seen best, from its front
    def view_axes(normal)
      depth = (0..2).max_by { |axis| normal[axis].abs }
      pair = [(depth + 1) % 3, (depth + 2) % 3]
      normal[depth].negative? ? pair.reverse : pair
    end

    # @param point [Array<Float>]
    # @param rings [Array<Array<Array<Float>>>]
    # @param normal [Array<Float>]
    # @return [Boolean] whether a point of the plane is inside, by the even-odd rule
    def inside?(point, rings, normal)
      across, up = view_axes(normal)
      rings.sum do |ring|
        sides(ring).count do |from, to|
          next false if (from[up] > point[up]) == (to[up] > point[up])

          point[across] < from[across] + ((to[across] - from[across]) * (point[up] - from[up]) / (to[up] - from[up]))
        end
      end.odd?
    end

    # @param point [Array<Float>]
    # @param rings [Array<Array<Array<Float>>>]
    # @return [Boolean]
    def on_border?(point, rings)
      rings.any? { |ring| sides(ring).any? { |from, to| Vec.on_segment?(point, from, to) } }
    end

    # @param point [Array<Float>]
    # @param rings [Array<Array<Array<Float>>>]
    # @param normal [Array<Float>]
    # @return [Boolean] whether the point is in the plane, inside, and clear of the border
    def within?(point, rings, normal)
      planar?([point], rings[0][0], normal) && inside?(point, rings, normal) && !on_border?(point, rings)
    end
  end
end
