# Paste into .gitlab-ci.yml, and set ROOMWRIGHT_REPOSITORY to the address of your copy of Roomwright.
roomwright:
  image: rust:1.95
  variables:
    ROOMWRIGHT_REPOSITORY: https://example.org/roomwright.git
    DESIGN: design.yaml
    RULES: pitch
    # To check the repository as a whole, set DESIGN to "." and SUBMISSION to "true".
    SUBMISSION: "false"
  cache:
    key: roomwright
    paths: [.roomwright]
    when: always
  script:
    - cargo install --locked --no-default-features --git "$ROOMWRIGHT_REPOSITORY" --root .roomwright roomwright
    - whole=; if [ "$SUBMISSION" = true ]; then whole=--submission; fi
    # The first run is for the job's log, and the second for the Tests tab and the job's result.
    - .roomwright/bin/roomwright validate "$DESIGN" --rules "$RULES" $whole || true
    - .roomwright/bin/roomwright validate "$DESIGN" --rules "$RULES" $whole --format junit > roomwright.xml
  artifacts:
    when: always
    reports:
      junit: roomwright.xml
