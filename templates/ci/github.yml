# Save as .github/workflows/roomwright.yml, and put the owner of your copy of Roomwright in place of OWNER.
name: Roomwright
on: [push, pull_request]
permissions:
  contents: read
jobs:
  validate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: OWNER/roomwright@main
        with:
          paths: design.yaml
          rules: pitch
