AllCops:
  # SketchUp 2021 to 2023.
  TargetRubyVersion: 2.7
  NewCops: enable
  SuggestExtensions: false
  Exclude:
    - ".tools/**/*"
    - "**/node_modules/**/*"
    - "bin/**/*"
    - "dist/**/*"

Layout/LineLength:
  Max: 120

# Windows checkouts keep LF too; see .gitattributes.
Layout/EndOfLine:
  EnforcedStyle: lf

Style/StringLiterals:
  EnforcedStyle: double_quotes

Style/StringLiteralsInInterpolation:
  EnforcedStyle: double_quotes

Style/Documentation:
  Exclude:
    - "ruby/test/**/*"
    - "tests/**/*"

# SketchUp's Length compares within a tolerance through == and <, which zero? and positive? bypass.
Style/NumericPredicate:
  Enabled: false

# x, y, z and a, b are the right names in geometry.
Naming/MethodParameterName:
  MinNameLength: 1

# The simulator's method names and signatures are SketchUp's.
Naming/AccessorMethodName:
  Exclude:
    - "ruby/simulator/**/*"

Naming/PredicateName:
  Exclude:
    - "ruby/simulator/**/*"

Style/OptionalBooleanParameter:
  Exclude:
    - "ruby/simulator/**/*"

Metrics/AbcSize:
  Max: 45
  Exclude:
    - "ruby/test/**/*"
    - "tests/**/*"

Metrics/BlockLength:
  Max: 40

Metrics/ClassLength:
  Max: 300

Metrics/ModuleLength:
  Max: 300

Metrics/MethodLength:
  Max: 30

Metrics/CyclomaticComplexity:
  Max: 14

Metrics/PerceivedComplexity:
  Max: 14

Metrics/ParameterLists:
  Max: 7
  MaxOptionalParameters: 4
