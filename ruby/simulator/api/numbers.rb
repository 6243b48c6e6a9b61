# frozen_string_literal: true

# A number of inches that compares within SketchUp's tolerance and prints in the model's units.
# It is not a Float, but arithmetic on it gives Floats.
class Length < Numeric
  %i[Decimal Architectural Engineering Fractional].each_with_index { |name, code| const_set(name, code) }
  %i[Inches Feet Millimeter Centimeter Meter Yard].each_with_index do |name, code|
    ["", "Square", "Cubic"].each { |power| const_set("#{power}#{name}", code) }
  end
  { Liter: 6, USGallon: 7 }.each { |name, code| const_set(name, code) }

  %i[+ - * / % ** -@ abs to_i to_r round floor ceil truncate nan? finite? infinite? zero? hash].each do |name|
    define_method(name) { |*arguments| @inches.public_send(name, *arguments) }
  end

  # @param other [Numeric]
  # @return [Array(Float, Float)]
  def coerce(other)
    [other.to_f, @inches]
  end

  # @return [Float]
  def to_f
    @inches
  end

  # @param other [Object]
  # @return [Integer, nil]
  def <=>(other)
    return unless other.is_a?(Numeric)

    gap = @inches - other.to_f
    gap.abs < Simulator::TOLERANCE ? 0 : gap <=> 0
  end

  # @param other [Numeric]
  # @return [Boolean]
  def ==(other)
    raise ArgumentError, "comparison of Length with #{other.class} failed" unless other.is_a?(Numeric)

    (@inches - other.to_f).abs < Simulator::TOLERANCE
  end

  # @return [String]
  def inspect
    @inches.to_s
  end

  # @return [String]
  def to_s
    Simulator::Units.text(@inches)
  end
end

# SketchUp's unit conversions.
class Numeric
  Simulator::Units::INCHES.each do |unit, inches|
    define_method(unit) { Simulator::Give.length(to_f * inches) }
    define_method(:"to_#{unit}") { to_f / inches }
  end

  # @return [Length]
  def to_l
    Simulator::Give.length(to_f)
  end

  # SketchUp's factor is one step above the nearest Float.
  #
  # @return [Float]
  def degrees
    to_f * (Math::PI / 180).next_float
  end

  # @return [Float]
  def radians
    to_f * 180 / Math::PI
  end
end

# SketchUp's parser of lengths.
class String
  # @return [Length]
  def to_l
    Simulator::Give.length(Simulator::Units.parse(self))
  end
end
