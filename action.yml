name: Roomwright
description: Check text adventure designs, with each finding shown on its line and a report in the job summary
branding:
  icon: map
  color: green

inputs:
  paths:
    description: The designs, Python programs or folders to check, one on each line
    default: .
  submission:
    description: Whether each path is one student's work, whose map, storyboard, procedures and program are found in it
    default: "false"
  rules:
    description: pitch, quest, cavern, storyboard, milestone, program, none, or the path of a rules file. By default, each design's own kind
    default: ""
  strict:
    description: Whether warnings fail the job too
    default: "false"
  wheel:
    description: The address or path of a Roomwright wheel for the runner's system. Without one, Roomwright is built from source
    default: ""

runs:
  using: composite
  steps:
    - name: Install the wheel
      if: inputs.wheel != ''
      shell: bash
      env:
        WHEEL: ${{ inputs.wheel }}
      run: |
        python=$(command -v python3 || command -v python)
        "$python" -m pip install --quiet --disable-pip-version-check --no-index --upgrade --target "$RUNNER_TEMP/roomwright" "$WHEEL"

    - name: Name this version
      id: version
      if: inputs.wheel == ''
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        sum=$(find Cargo.toml Cargo.lock src templates designs -type f -exec cksum {} + | sort | cksum)
        echo "sum=${sum%% *}" >> "$GITHUB_OUTPUT"

    - name: Restore Roomwright
      id: restore
      if: inputs.wheel == ''
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/roomwright
        key: roomwright-${{ runner.os }}-${{ runner.arch }}-${{ steps.version.outputs.sum }}

    - name: Build Roomwright
      if: inputs.wheel == '' && steps.restore.outputs.cache-hit != 'true'
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        rustup run --install 1.95 cargo install --locked --no-default-features --path . --root "$RUNNER_TEMP/roomwright"

    # Saved now, because a cache that waits for the end of the job is lost whenever a design fails.
    - name: Save Roomwright
      if: inputs.wheel == '' && steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/roomwright
        key: ${{ steps.restore.outputs.cache-primary-key }}

    - name: Validate
      shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        RULES: ${{ inputs.rules }}
        SUBMISSION: ${{ inputs.submission }}
        STRICT: ${{ inputs.strict }}
      run: |
        arguments=(--format github)
        if [ -n "$RULES" ]; then arguments+=(--rules "$RULES"); fi
        if [ "$STRICT" = true ]; then arguments+=(--strict); fi
        if [ "$SUBMISSION" = true ]; then arguments+=(--submission); fi
        arguments+=(--)
        while read -r path; do
          if [ -n "$path" ]; then arguments+=("$path"); fi
        done <<< "$PATHS"
        "$RUNNER_TEMP/roomwright/bin/roomwright" validate "${arguments[@]}"
