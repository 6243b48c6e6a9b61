# frozen_string_literal: true

module Simulator
  # Lengths as text, in the active model's units.
  module Units
    INCHES = { "inch" => 1.0, "feet" => 12.0, "mm" => 1 / 25.4, "cm" => 1 / 2.54, "m" => 1 / 0.0254, "yard" => 36.0,
               "km" => 1000 / 0.0254, "mile" => 63_360.0 }.freeze

    # In the order of the LengthUnit option.
    SUFFIXES = { "inch" => '"', "feet" => "'", "mm" => " mm", "cm" => " cm", "m" => " m", "yard" => " yd" }.freeze
    TYPED = SUFFIXES.to_h { |unit, suffix| [suffix.strip, unit] }.freeze
    TERM = %r{\s*(\d+\.?\d*|\.\d+)(?:(?:\s+(\d+))?/(\d+))?\s*(mm|cm|m|yd|"|')?}.freeze

    module_function

    # @return [Hash{String => Object}]
    def options
      Simulator.app.document.options.fetch("UnitsOptions").values
    end

    # @return [String] a key of INCHES
    def model_unit
      options["LengthFormat"].zero? ? SUFFIXES.keys.fetch(options["LengthUnit"]) : "inch"
    end

    # @param inches [Float]
    # @return [String]
    def text(inches)
      raise NotModelled, "lengths as text in a format other than decimal" unless options["LengthFormat"].zero?

      value = inches / INCHES[model_unit]
      digits = format("%.#{options["LengthPrecision"]}f", value)
      "#{"~ " if (digits.to_f - value).abs > 1e-6}#{digits}#{SUFFIXES[model_unit]}"
    end

    # @param text [String]
    # @return [Float] inches
    def parse(text)
      raise ArgumentError, "Cannot convert #{text.inspect} to Length" unless text.match?(/\A\s*-?(?>#{TERM})*\s*\z/o)

      unit = nil
      total = text.scan(TERM).sum(0.0) do |whole, numerator, denominator, suffix|
        unit = TYPED[suffix] || (unit == "feet" ? "inch" : model_unit)
        (numerator ? whole.to_f + numerator.to_f.fdiv(denominator.to_i) : whole.to_f / (denominator || 1).to_i) *
          INCHES[unit]
      end
      text.include?("-") ? -total : total
    end
  end
end
