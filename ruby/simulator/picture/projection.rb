# frozen_string_literal: true

module Simulator
  # From the world to the screen. In the camera's space, x is right, y is up and z is ahead.
  class Projection
    NEAREST = 0.01

    # @return [Array<Float>] from the world to the camera's space; it mirrors
    attr_reader :matrix

    # @param lens [Lens]
    # @param width [Integer]
    # @param height [Integer]
    def initialize(lens, width, height)
      @perspective = lens.perspective
      @center = [width / 2.0, height / 2.0]
      @scale = height / (@perspective ? 2 * lens.spread : lens.height)
      @matrix = Matrix.inverse(Matrix.from_axes(*lens.axes, lens.eye))
    end

    # @return [Array<Array>] the planes behind which nothing is seen
    def planes
      @perspective ? [[[0.0, 0.0, NEAREST], Vec::Z]] : []
    end

    # @param point [Array<Float>] in the camera's space, perhaps with a shade after it
    # @return [Array<Float>] a screen point
    def screen(point)
      x, y, z, shade = point
      scale = @perspective ? @scale / z : @scale
      [@center[0] + (x * scale), @center[1] - (y * scale), @perspective ? 1 / z : -z, shade || 0.0]
    end

    # @param point [Array<Float>]
    # @param normal [Array<Float>]
    # @return [Boolean]
    def faces_eye?(point, normal)
      (@perspective ? Vec.dot(point, normal) : normal[2]).negative?
    end

    # @param point [Array<Float>]
    # @param normal [Array<Float>]
    # @param pixels [Numeric]
    # @return [Float] how much a plane's nearness changes over some pixels
    def slope(point, normal, pixels)
      depth = (@perspective ? Vec.dot(point, normal) : normal[2]).abs
      ((normal[0].abs + normal[1].abs + 0.05) * pixels) / (@scale * [depth, 1e-9].max)
    end
  end
end
