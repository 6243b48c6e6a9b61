# frozen_string_literal: true

module Simulator
  # Turns plain values into what an API method returns, without calling an API method.
  module Give
    module_function

    # @return [Object] an instance of the class with that one instance variable
    def object(kind, variable, value)
      made = kind.allocate
      made.instance_variable_set(variable, value)
      made
    end

    # @return [Length]
    def length(inches)
      object(Length, :@inches, inches)
    end

    # @return [Geom::Point3d]
    def point(xyz)
      object(Geom::Point3d, :@xyz, xyz)
    end

    # @return [Geom::Vector3d]
    def vector(xyz)
      object(Geom::Vector3d, :@xyz, xyz)
    end

    # @return [Geom::Transformation]
    def matrix(elements)
      object(Geom::Transformation, :@matrix, elements)
    end

    # @return [Geom::BoundingBox]
    def box(extremes)
      object(Geom::BoundingBox, :@box, extremes)
    end

    # @return [Sketchup::Color]
    def color(rgba)
      object(Sketchup::Color, :@rgba, rgba)
    end

    # @return [Array<Float>] the four coefficients
    def plane(origin, normal)
      [*normal, -Vec.dot(origin, normal)]
    end

    # @return [Sketchup::InstancePath]
    def path(records)
      object(Sketchup::InstancePath, :@records, records)
    end

    # @return [Array<Sketchup::Entity>]
    def handles(records)
      records.map(&:handle)
    end
  end
end
