# frozen_string_literal: true

require "minitest/autorun"
require "ripper"

class YardTypesTest < Minitest::Test
  RUBY = File.expand_path("..", __dir__)
  FILES = Dir.glob("{trysquare.rb,{trysquare,simulator}/**/*.rb}", base: RUBY).sort

  BAD = {
    "def a; end" => ["@return"],
    "def self.a(b); end" => ["@param b", "@return"],
    "def a(b, c = d(1), *e, f, g:, h: 1, **i, &j)\nend" => [*%w[b c e f g h i].map { |n| "@param #{n}" }, "@return"],
    "def initialize(b); end" => ["@param b"],
    "# @param bb [Float]\n# @return [void]\ndef a(b); end" => ["@param b"],
    "# @param b\n# @return nothing\ndef a(b); end" => ["@param b", "@return"],
    "# @return [void]\ndef a; end\ndef b; end" => ["@return"],
    "class A\n  class << self\n    private def a; end\n  end\nend" => ["@return"],
    "attr_reader :a" => ["@return"]
  }.freeze

  GOOD = [
    "def initialize; end",
    "# Why.\n#\n# @param b [Array<Float>, nil] why\n# @return [void]\ndef a(b, _unused, *, &c); end",
    "# @return [Float]\nattr_accessor :a, :b",
    "text = 'def a; end'"
  ].freeze

  def test_every_method_and_attribute_has_its_types
    assert_empty %w[trysquare.rb trysquare/bridge.rb simulator/api/model.rb] - FILES
    faults = FILES.flat_map do |file|
      code = File.read(File.join(RUBY, file), encoding: "UTF-8")
      missing(code).map { |line, tag| "ruby/#{file}:#{line}: add #{tag} [Type]" }
    end
    assert faults.empty?, faults.join("\n")
  end

  def test_each_kind_of_gap_is_found
    BAD.each { |code, tags| assert_equal tags, missing(code).map(&:last), code }
  end

  def test_typed_code_passes
    GOOD.each { |code| assert_empty missing(code), code }
  end

  private

  def missing(code)
    lines = code.lines
    wanted(Ripper.sexp(code) || flunk("syntax error")).reject do |line, tag|
      comment = lines.first(line - 1).reverse.take_while { |text| text.match?(/\A\s*#/) }
      comment.any? { |text| text.match?(/#{tag} \[.+\]/) }
    end
  end

  # The line of each definition, with each tag that it needs.
  def wanted(node)
    return [] unless node.is_a?(Array)

    case node.first
    when :def, :defs
      (_, name, (line,)), parameters = node[-3, 2]
      tags = names(parameters).map { |parameter| "@param #{parameter}" }
      [line].product(name == "initialize" ? tags : [*tags, "@return"])
    when :@ident then node[1].match?(/\Aattr_(reader|writer|accessor)\z/) ? [[node[2][0], "@return"]] : []
    else node.flat_map { |child| wanted(child) }
    end
  end

  # Blocks, and parameters that are unused, nameless or destructured, need no tag.
  def names(parameters)
    _, leading, optional, rest, trailing, keywords, options = parameters[0] == :paren ? parameters[1] : parameters
    tokens = [*leading, *optional&.map(&:first), rest&.last, *trailing, *keywords&.map(&:first), options&.last]
    tokens.filter_map { |kind, name| name.chomp(":") if %i[@ident @label].include?(kind) }.grep_v(/\A_/)
  end
end
