# Paste into .gitlab-ci.yml, and set ROOMWRIGHT_REPOSITORY to the address of your copy of Roomwright.
roomwright:
  image: rust:1.95
  variables:
    ROOMWRIGHT_REPOSITORY: https://example.org/roomwright.git
    DESIGN: design.yaml
    RULES: pitch
  cache:
    key: roomwright
    paths: [.roomwright]
    when: always
  script:
    - cargo install --locked --no-default-features --git "$ROOMWRIGHT_REPOSITORY" --root .roomwright roomwright
    # The first run is for the job's log, and the second for the Tests tab and the job's result.
    - .roomwright/bin/roomwright validate "$DESIGN" --rules "$RULES" || true
    - .roomwright/bin/roomwright validate "$DESIGN" --rules "$RULES" --format junit > roomwright.xml
  artifacts:
    when: always
    reports:
      junit: roomwright.xml
