# Save as .pre-commit-config.yaml, and put the address or full path of a Roomwright wheel in place of WHEEL.
repos:
  - repo: local
    hooks:
      - id: roomwright
        name: roomwright validate --submission
        language: python
        additional_dependencies: [WHEEL]
        entry: roomwright validate --submission .
        pass_filenames: false
