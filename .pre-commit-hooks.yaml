- id: roomwright
  name: roomwright validate
  description: Check that each text adventure design follows its rules and can be won
  language: rust
  entry: roomwright validate
  # Most YAML in a repository is no design, so only design.yaml and what lies in designs/ are taken by default.
  files: (^|/)(designs/.*|design)\.ya?ml$
  exclude: (^|/)(rubrics/|(rules|rubric)\.ya?ml$)
  # Roomwright checks files in parallel by itself.
  require_serial: true
- id: roomwright-submission
  name: roomwright validate --submission
  description: Check the repository as one student's work, with its map, storyboard, procedures and program
  language: rust
  entry: roomwright validate --submission .
  pass_filenames: false
