# frozen_string_literal: true

module Simulator
  # Arithmetic on arrays of three Floats, none of which is ever changed in place.
  module Vec
    ZERO = [0.0, 0.0, 0.0].freeze
    X = [1.0, 0.0, 0.0].freeze
    Y = [0.0, 1.0, 0.0].freeze
    Z = [0.0, 0.0, 1.0].freeze

    module_function

    # @param one [Array<Float>]
    # @param two [Array<Float>]
    # @return [Array<Float>]
    def add(one, two)
      [one[0] + two[0], one[1] + two[1], one[2] + two[2]]
    end

    # @param one [Array<Float>]
    # @param two [Array<Float>]
    # @return [Array<Float>]
    def sub(one, two)
      [one[0] - two[0], one[1] - two[1], one[2] - two[2]]
    end

    # @param vector [Array<Float>]
    # @param factor [Numeric]
    # @return [Array<Float>]
    def scale(vector, factor)
      [vector[0] * factor, vector[1] * factor, vector[2] * factor]
    end

    # @param point [Array<Float>]
    # @param vector [Array<Float>]
    # @param factor [Numeric]
    # @return [Array<Float>] the point moved by a multiple of the vector
    def step(point, vector, factor)
      [point[0] + (vector[0] * factor), point[1] + (vector[1] * factor), point[2] + (vector[2] * factor)]
    end

    # @param one [Array<Float>]
    # @param two [Array<Float>]
    # @param share [Numeric]
    # @return [Array<Float>] the point that share of the way from one to the other
    def mix(one, two, share)
      step(one, sub(two, one), share)
    end

    # @param one [Array<Float>]
    # @param two [Array<Float>]
    # @return [Float]
    def dot(one, two)
      (one[0] * two[0]) + (one[1] * two[1]) + (one[2] * two[2])
    end

    # @param one [Array<Float>]
    # @param two [Array<Float>]
    # @return [Array<Float>]
    def cross(one, two)
      [(one[1] * two[2]) - (one[2] * two[1]), (one[2] * two[0]) - (one[0] * two[2]),
       (one[0] * two[1]) - (one[1] * two[0])]
    end

    # @param vector [Array<Float>]
    # @return [Float]
    def length(vector)
      Math.sqrt(dot(vector, vector))
    end

    # @param one [Array<Float>]
    # @param two [Array<Float>]
    # @return [Float]
    def distance(one, two)
      x = one[0] - two[0]
      y = one[1] - two[1]
      z = one[2] - two[2]
      Math.sqrt((x * x) + (y * y) + (z * z))
    end

    # @param one [Array<Float>]
    # @param two [Array<Float>]
    # @return [Boolean] whether SketchUp takes two points for one
    def same?(one, two)
      distance(one, two) < TOLERANCE
    end

    # @param vector [Array<Float>]
    # @return [Array<Float>, nil] nil for a vector of no length
    def unit(vector)
      size = length(vector)
      [vector[0] / size, vector[1] / size, vector[2] / size] if size > 1e-12
    end

    # @param one [Array<Float>]
    # @param two [Array<Float>]
    # @return [Boolean] for unit vectors
    def parallel?(one, two)
      length(cross(one, two)) < 1e-6
    end

    # @param zaxis [Array<Float>]
    # @return [Array<Array<Float>>] x, y and z axes for a unit z, by the arbitrary axis rule
    def axes(zaxis)
      xaxis = unit(cross(zaxis[0].abs < 1 / 64.0 && zaxis[1].abs < 1 / 64.0 ? Y : Z, zaxis))
      [xaxis, cross(zaxis, xaxis), zaxis]
    end

    # @param point [Array<Float>]
    # @param origin [Array<Float>]
    # @param normal [Array<Float>]
    # @return [Float] how far the point is in front of the plane
    def height(point, origin, normal)
      dot(point, normal) - dot(origin, normal)
    end

    # @param point [Array<Float>]
    # @param origin [Array<Float>]
    # @param direction [Array<Float>]
    # @return [Array<Float>]
    def onto_line(point, origin, direction)
      step(origin, direction, height(point, origin, direction))
    end

    # @param point [Array<Float>]
    # @param origin [Array<Float>]
    # @param normal [Array<Float>]
    # @return [Array<Float>]
    def onto_plane(point, origin, normal)
      step(point, normal, -height(point, origin, normal))
    end

    # @param point [Array<Float>]
    # @param from [Array<Float>]
    # @param to [Array<Float>]
    # @return [Boolean]
    def on_segment?(point, from, to)
      along = sub(to, from)
      same?(point, step(from, along, (height(point, from, along) / dot(along, along)).clamp(0.0, 1.0)))
    end

    # @param origin [Array<Float>]
    # @param direction [Array<Float>]
    # @param other_origin [Array<Float>]
    # @param other_direction [Array<Float>]
    # @return [Array(Array<Float>, Array<Float>), nil] the nearest points of two lines; nil if parallel
    def closest(origin, direction, other_origin, other_direction)
      normal = cross(direction, other_direction)
      square = dot(normal, normal)
      return if square < 1e-18 * dot(direction, direction) * dot(other_direction, other_direction)

      gap = sub(other_origin, origin)
      [step(origin, direction, dot(cross(gap, other_direction), normal) / square),
       step(other_origin, other_direction, dot(cross(gap, direction), normal) / square)]
    end
  end
end
