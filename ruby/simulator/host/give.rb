# frozen_string_literal: true

module Simulator
  # Turns plain values into what an API method returns, without calling an API method.
  module Give
    module_function

    # @param kind [Class]
    # @param variable [Symbol]
    # @param value [Object]
    # @return [Object] an instance of the class with that one instance variable
    def object(kind, variable, value)
      made = kind.allocate
      made.instance_variable_set(variable, value)
      made
    end

    # @param inches [Float]
    # @return [Length]
    def length(inches)
      object(Length, :@inches, inches)
    end

    # @param xyz [Array<Float>]
    # @return [Geom::Point3d]
    def point(xyz)
      object(Geom::Point3d, :@xyz, xyz)
    end

    # @param xyz [Array<Float>]
    # @return [Geom::Vector3d]
    def vector(xyz)
      object(Geom::Vector3d, :@xyz, xyz)
    end

    # @param elements [Array<Float>]
    # @return [Geom::Transformation]
    def matrix(elements)
      object(Geom::Transformation, :@matrix, elements)
    end

    # @param extremes [Array<Float>]
    # @return [Geom::BoundingBox]
    def box(extremes)
      object(Geom::BoundingBox, :@box, extremes)
    end

    # @param rgba [Array<Integer>]
    # @return [Sketchup::Color]
    def color(rgba)
      object(Sketchup::Color, :@rgba, rgba)
    end

    # @param origin [Array<Float>]
    # @param normal [Array<Float>]
    # @return [Array<Float>] the four coefficients
    def plane(origin, normal)
      [*normal, -Vec.dot(origin, normal)]
    end

    # @param records [Array<Record>]
    # @return [Sketchup::InstancePath]
    def path(records)
      object(Sketchup::InstancePath, :@records, records)
    end

    # @param records [Array<Record>]
    # @return [Array<Sketchup::Entity>]
    def handles(records)
      records.map(&:handle)
    end
  end
end
