title: spacy-sadp
description: >
  Train enhanced Universal Dependencies parsers. Set a variable on the command line, as in
  `spacy project run train . --vars.minutes 30`. docs/training.md explains them all.

vars:
  # Where `spacy project assets` gets UD English-EWT r2.16: a URL, or a folder with its three .conllu files.
  ewt: https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/4c89b5833a70aa5ed3a00bad2f23f57992cc7df8
  # CoNLL-U files. While `train` is empty, an empty one means EWT's, from assets/.
  train: ""
  dev: ""
  test: ""
  lang: en
  encoder: sentence-transformers/all-MiniLM-L12-v2
  # sadp, dyngl or both.
  parser: both
  output: training/pipeline
  # The length of the schedule: so many minutes, or with 0 so many epochs.
  minutes: 0
  epochs: 10
  configs: configs
  # Where `export` writes int8 weights.
  weights: training/weights
  # Where the workflow `enhancer` saves its model, and what it starts from: nothing, en, any or a folder.
  enhancer: training/enhancer
  start: ""
  # For `ship-enhancers`: a folder that is searched for UD treebanks, and where the two models go.
  data: assets
  enhancers: spacy_sadp/enhancer/models

directories: [assets, configs, training]

assets:
  - dest: assets/en_ewt-ud-train.conllu
    url: ${vars.ewt}/en_ewt-ud-train.conllu
    checksum: fa9865539033efcf99ea90f8b93d6646
  - dest: assets/en_ewt-ud-dev.conllu
    url: ${vars.ewt}/en_ewt-ud-dev.conllu
    checksum: cb1da95ff28a449cb9bc286c922e15e1
  - dest: assets/en_ewt-ud-test.conllu
    url: ${vars.ewt}/en_ewt-ud-test.conllu
    checksum: 01630da0129f8600ef761dbcfd18b9e2

workflows:
  train: [check, fit, evaluate]
  ship: [export, evaluate-weights]
  enhancer: [fit-enhancer, evaluate-enhancer]
  ship-enhancers: [ship-english-enhancer, ship-any-enhancer]

commands:
  - name: check
    help: Check that the treebank can be learned from.
    script:
      - >-
        python -m spacy_sadp.training check --train "${vars.train}" --dev "${vars.dev}" --test "${vars.test}"

  - name: fit
    help: Train a pipeline, or go on from the last checkpoint of the same run.
    script:
      - >-
        python -m spacy_sadp.training fit --train "${vars.train}" --dev "${vars.dev}"
        --configs "${vars.configs}" --lang "${vars.lang}" --encoder "${vars.encoder}" --parser "${vars.parser}"
        --output "${vars.output}" --minutes ${vars.minutes} --epochs ${vars.epochs}

  - name: evaluate
    help: Score the trained pipeline on dev and test, from gold words and from raw text.
    script:
      - >-
        python -m spacy_sadp.training evaluate "${vars.output}" --scores "${vars.output}/scores.json"
        --train "${vars.train}" --dev "${vars.dev}" --test "${vars.test}"

  - name: export
    help: Write the trained pipeline's weights as int8, as the package ships them.
    script:
      - python -m spacy_sadp.training export "${vars.output}" "${vars.weights}"

  - name: evaluate-weights
    help: Score exported weights, or a shipped model by its name.
    script:
      - >-
        python -m spacy_sadp.training evaluate "${vars.weights}"
        --train "${vars.train}" --dev "${vars.dev}" --test "${vars.test}"

  - name: fit-enhancer
    help: Train an enhancer on a treebank that has DEPS, or on a small corrected sample.
    script:
      - >-
        python -m spacy_sadp.enhancer fit --train "${vars.train}" --start "${vars.start}"
        --output "${vars.enhancer}"

  - name: evaluate-enhancer
    help: Score an enhancer on the gold trees of dev and test.
    script:
      - python -m spacy_sadp.enhancer evaluate "${vars.enhancer}" --dev "${vars.dev}" --test "${vars.test}"

  - name: ship-english-enhancer
    help: Train the shipped English enhancer.
    script:
      - python -m spacy_sadp.enhancer ship en --data "${vars.data}" --output "${vars.enhancers}"

  - name: ship-any-enhancer
    help: Train the shipped any-language enhancer.
    script:
      - python -m spacy_sadp.enhancer ship any --data "${vars.data}" --output "${vars.enhancers}"
