# frozen_string_literal: true

module Geom
  # A 4 by 4 matrix.
  class Transformation
    class << self
      # @param vector [Geom::Vector3d, Geom::Point3d, Array<Numeric>]
      # @return [Geom::Transformation]
      def translation(vector)
        Give.matrix(Matrix.translation(Take.triple(vector)))
      end

      # @param point [Geom::Point3d, Array<Numeric>]
      # @param vector [Geom::Vector3d, Array<Numeric>]
      # @param angle [Numeric]
      # @return [Geom::Transformation]
      def rotation(point, vector, angle)
        Give.matrix(Matrix.rotation(Take.point(point), Take.direction(vector), Take.float(angle)))
      end

      # @param arguments [Array<Numeric, Geom::Point3d, Array<Numeric>>]
      # @return [Geom::Transformation]
      def scaling(*arguments)
        raise ArgumentError, "wrong number of arguments" unless arguments.size.between?(1, 4)

        center = arguments.size.even? ? Take.point(arguments.shift) : Vec::ZERO
        Give.matrix(Matrix.scaling(arguments.map { |factor| Take.float(factor) }.cycle.first(3), center))
      end

      # @param origin [Geom::Point3d, Array<Numeric>]
      # @param xaxis [Geom::Vector3d, Array<Numeric>]
      # @param yaxis [Geom::Vector3d, Array<Numeric>]
      # @param zaxis [Geom::Vector3d, Array<Numeric>, nil]
      # @return [Geom::Transformation]
      def axes(origin, xaxis, yaxis, zaxis = nil)
        xaxis, yaxis = [xaxis, yaxis].map { |axis| Take.direction(axis) }
        zaxis = Take.direction(zaxis || Vec.cross(xaxis, yaxis))
        Give.matrix(Matrix.from_axes(xaxis, yaxis, zaxis, Take.point(origin)))
      end
    end

    # @param arguments [Array]
    def initialize(*arguments)
      first, second, third, fourth = arguments
      @matrix = case arguments.size
                when 0 then Matrix::IDENTITY
                when 1 then Take.matrix(first)
                when 2 then Matrix.from_axes(*Vec.axes(Take.direction(second)), Take.point(first))
                when 3 then from_three(Take.point(first), Take.direction(second), third)
                when 4 then Matrix.from_axes(*arguments.first(3).map { |axis| Take.vector(axis) }, Take.point(fourth))
                else raise ArgumentError, "wrong number of arguments"
                end
    end

    # @param other [Geom::Transformation, Geom::Point3d, Geom::Vector3d, Array]
    # @return [Geom::Transformation, Geom::Point3d, Geom::Vector3d, Array<Float>]
    def *(other)
      case other
      when Transformation then Give.matrix(Matrix.multiply(@matrix, Take.matrix(other)))
      when Vector3d then Give.vector(Matrix.vector(@matrix, Take.vector(other)))
      when Array then times_array(other)
      else Give.point(Matrix.point(@matrix, Take.point(other)))
      end
    end

    # @return [Geom::Transformation]
    def clone
      Give.matrix(@matrix)
    end

    # @return [Boolean]
    def identity?
      @matrix.zip(Matrix::IDENTITY).all? { |element, expected| (element - expected).abs < 1e-10 }
    end

    # @return [Geom::Transformation]
    def inverse
      Give.matrix(Matrix.inverse(Take.placement(self, 2026.0)))
    end

    # @return [self]
    def invert!
      @matrix = Matrix.inverse(Take.placement(self, 2026.0))
      self
    end

    # @param transformation [Geom::Transformation, Array<Numeric>]
    # @return [self]
    def set!(transformation)
      @matrix = Take.matrix(transformation)
      self
    end

    # @return [Array<Float>]
    def to_a
      @matrix.dup
    end

    # @return [Geom::Point3d]
    def origin
      Give.point(Matrix.point(@matrix, Vec::ZERO))
    end

    { xaxis: Vec::X, yaxis: Vec::Y, zaxis: Vec::Z }.each do |name, axis|
      define_method(name) { Give.vector(Vec.unit(Matrix.vector(@matrix, axis)) || Vec::ZERO) }
    end

    private

    # @param origin [Array<Float>]
    # @param axis [Array<Float>]
    # @param last [Numeric, Geom::Vector3d, Array<Numeric>]
    # @return [Array<Float>]
    def from_three(origin, axis, last)
      return Matrix.rotation(origin, axis, last.to_f) if last.is_a?(Numeric)

      yaxis = Take.direction(last)
      Matrix.from_axes(axis, yaxis, Take.direction(Vec.cross(axis, yaxis)), origin)
    end

    # @param array [Array]
    # @return [Array<Float>]
    def times_array(array)
      return Matrix.point(@matrix, Take.point(array)) if array.size == 3
      raise ArgumentError, "Cannot convert argument to a point or a plane" unless [2, 4].include?(array.size)

      origin, normal = Take.plane(array)
      Give.plane(Matrix.point(@matrix, origin), Matrix.normal(@matrix, normal))
    end
  end
end

IDENTITY = Simulator::Give.matrix(Simulator::Matrix::IDENTITY)
