title: spacy-sadp
description: >
  Train enhanced Universal Dependencies parsers. Set a variable on the command line, as in
  `spacy project run train . --vars.minutes 30`. docs/training.md explains them all.

vars:
  # Where `spacy project assets` gets UD English-EWT r2.16: a URL, or a folder with its three .conllu files.
  ewt: https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/4c89b5833a70aa5ed3a00bad2f23f57992cc7df8
  # Where `spacy project assets --extra` gets the other treebanks' git repositories.
  ud: https://github.com/UniversalDependencies
  # CoNLL-U files. While `train` is empty, an empty one means EWT's, from assets/.
  train: ""
  dev: ""
  test: ""
  lang: en
  # A Hugging Face name or folder. Empty means the config's, or in the papers' workflows the scale's.
  encoder: ""
  # sadp, dyngl or both.
  parser: both
  # What to parse: enhanced graphs, basic trees (tree), or the semantic graphs of .sdp files (semantic).
  task: enhanced
  # The rank of an adapter that is trained in place of the encoder, or 0 to train the encoder itself.
  adapter: 0
  # The encoder's learning rate, or 0 for the config's.
  encoder_rate: 0
  output: training/pipeline
  # The length of the schedule: so many minutes, or with 0 so many epochs.
  minutes: 0
  epochs: 10
  configs: configs
  # Where `export` writes int8 weights.
  weights: training/weights
  # Weights to go on from: a shipped model's name, or a folder.
  start: ""
  # Where the workflow `enhancer` saves its model, and where `ship-enhancers` saves its two.
  enhancer: training/enhancer
  enhancers: spacy_sadp/enhancer/models
  # A folder that `ship-enhancers` and the papers' workflows search for treebanks.
  data: assets
  # For `benchmark`: the model to time, the folder of the peers' environments, and cpu or gpu.
  model: en_small
  peers: peers
  device: cpu
  threads: 1
  # The rest are for the papers' workflows. docs/papers.md explains them.
  results: results
  scale: small
  languages: ""
  features: ""
  vectors: ""
  gold: ""
  first: ""
  second: ""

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
  # The papers' other treebanks, for `spacy project assets --extra`. Each has its own licence.
  - {dest: assets/Arabic-PADT, extra: true, git: {repo: "${vars.ud}/UD_Arabic-PADT", branch: r2.16, path: ""}}
  - {dest: assets/Bulgarian-BTB, extra: true, git: {repo: "${vars.ud}/UD_Bulgarian-BTB", branch: r2.16, path: ""}}
  - {dest: assets/Catalan-AnCora, extra: true, git: {repo: "${vars.ud}/UD_Catalan-AnCora", branch: r2.16, path: ""}}
  - {dest: assets/Czech-CAC, extra: true, git: {repo: "${vars.ud}/UD_Czech-CAC", branch: r2.16, path: ""}}
  - {dest: assets/Czech-FicTree, extra: true, git: {repo: "${vars.ud}/UD_Czech-FicTree", branch: r2.16, path: ""}}
  - {dest: assets/Czech-PDTC, extra: true, git: {repo: "${vars.ud}/UD_Czech-PDTC", branch: r2.16, path: ""}}
  - {dest: assets/Dutch-Alpino, extra: true, git: {repo: "${vars.ud}/UD_Dutch-Alpino", branch: r2.16, path: ""}}
  - {dest: assets/Dutch-LassySmall, extra: true, git: {repo: "${vars.ud}/UD_Dutch-LassySmall", branch: r2.16, path: ""}}
  - {dest: assets/Estonian-EDT, extra: true, git: {repo: "${vars.ud}/UD_Estonian-EDT", branch: r2.16, path: ""}}
  - {dest: assets/Estonian-EWT, extra: true, git: {repo: "${vars.ud}/UD_Estonian-EWT", branch: r2.16, path: ""}}
  - {dest: assets/Finnish-TDT, extra: true, git: {repo: "${vars.ud}/UD_Finnish-TDT", branch: r2.16, path: ""}}
  - {dest: assets/French-GSD, extra: true, git: {repo: "${vars.ud}/UD_French-GSD", branch: r2.16, path: ""}}
  - {dest: assets/German-GSD, extra: true, git: {repo: "${vars.ud}/UD_German-GSD", branch: r2.16, path: ""}}
  - {dest: assets/Italian-ISDT, extra: true, git: {repo: "${vars.ud}/UD_Italian-ISDT", branch: r2.16, path: ""}}
  - {dest: assets/Latvian-LVTB, extra: true, git: {repo: "${vars.ud}/UD_Latvian-LVTB", branch: r2.16, path: ""}}
  - {dest: assets/Lithuanian-ALKSNIS, extra: true, git: {repo: "${vars.ud}/UD_Lithuanian-ALKSNIS", branch: r2.16, path: ""}}
  - {dest: assets/Norwegian-Bokmaal, extra: true, git: {repo: "${vars.ud}/UD_Norwegian-Bokmaal", branch: r2.16, path: ""}}
  - {dest: assets/Polish-LFG, extra: true, git: {repo: "${vars.ud}/UD_Polish-LFG", branch: r2.16, path: ""}}
  - {dest: assets/Polish-PDB, extra: true, git: {repo: "${vars.ud}/UD_Polish-PDB", branch: r2.16, path: ""}}
  - {dest: assets/Romanian-RRT, extra: true, git: {repo: "${vars.ud}/UD_Romanian-RRT", branch: r2.16, path: ""}}
  - {dest: assets/Russian-SynTagRus, extra: true, git: {repo: "${vars.ud}/UD_Russian-SynTagRus", branch: r2.16, path: ""}}
  - {dest: assets/Slovak-SNK, extra: true, git: {repo: "${vars.ud}/UD_Slovak-SNK", branch: r2.16, path: ""}}
  - {dest: assets/Spanish-AnCora, extra: true, git: {repo: "${vars.ud}/UD_Spanish-AnCora", branch: r2.16, path: ""}}
  - {dest: assets/Swedish-Talbanken, extra: true, git: {repo: "${vars.ud}/UD_Swedish-Talbanken", branch: r2.16, path: ""}}
  - {dest: assets/Tamil-TTB, extra: true, git: {repo: "${vars.ud}/UD_Tamil-TTB", branch: r2.16, path: ""}}
  - {dest: assets/Ukrainian-IU, extra: true, git: {repo: "${vars.ud}/UD_Ukrainian-IU", branch: r2.16, path: ""}}

workflows:
  train: [check, fit, calibrate, evaluate]
  ship: [export, evaluate-weights]
  enhancer: [fit-enhancer, evaluate-enhancer]
  ship-enhancers: [ship-english-enhancer, ship-any-enhancer]

commands:
  - name: check
    help: Check that the treebank can be learned from.
    script:
      - >-
        python -m spacy_sadp.training check --task "${vars.task}"
        --train "${vars.train}" --dev "${vars.dev}" --test "${vars.test}"

  - name: fit
    help: Train a pipeline, or go on from the last checkpoint of the same run.
    script:
      - >-
        python -m spacy_sadp.training fit --train "${vars.train}" --dev "${vars.dev}"
        --configs "${vars.configs}" --lang "${vars.lang}" --encoder "${vars.encoder}" --parser "${vars.parser}"
        --task "${vars.task}" --adapter ${vars.adapter} --encoder-rate ${vars.encoder_rate} --start "${vars.start}"
        --output "${vars.output}" --minutes ${vars.minutes} --epochs ${vars.epochs}

  - name: calibrate
    help: Fit the edge scores to dev, so that they are probabilities.
    script:
      - >-
        python -m spacy_sadp.training calibrate "${vars.output}" --task "${vars.task}"
        --train "${vars.train}" --dev "${vars.dev}"

  - name: evaluate
    help: Score the trained pipeline on dev and test, from gold words and from raw text.
    script:
      - >-
        python -m spacy_sadp.training evaluate "${vars.output}" --scores "${vars.output}/scores.json"
        --task "${vars.task}" --train "${vars.train}" --dev "${vars.dev}" --test "${vars.test}"

  - name: export
    help: Write the trained pipeline's weights as int8, as the package ships them.
    script:
      - python -m spacy_sadp.training export "${vars.output}" "${vars.weights}"

  - name: evaluate-weights
    help: Score exported weights, or a shipped model by its name.
    script:
      - >-
        python -m spacy_sadp.training evaluate "${vars.weights}" --task "${vars.task}"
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

  - name: benchmark
    help: Time both parsers beside their peers on EWT, and spaCy's training loop beside a bare one.
    script:
      - >-
        python -m benchmarks.speed "${vars.data}/en_ewt-ud-dev.conllu" --model "${vars.model}"
        --peers "${vars.peers}" --device "${vars.device}" --threads ${vars.threads}
      - >-
        python -m benchmarks.training_speed "${vars.data}/en_ewt-ud-train.conllu"
        --config "${vars.configs}/sadp.cfg" --device "${vars.device}" --threads ${vars.threads}

  - name: paper
    help: SADP as published, beside the paper's four baselines.
    script:
      - >-
        python -m spacy_sadp.experiments paper --configs "${vars.configs}" --data "${vars.data}"
        --results "${vars.results}" --scale "${vars.scale}" --languages "${vars.languages}"
        --encoder "${vars.encoder}"

  - name: ablations
    help: SADP's variants A to G, its layers, and its hierarchies.
    script:
      - >-
        python -m spacy_sadp.experiments ablations --configs "${vars.configs}" --data "${vars.data}"
        --results "${vars.results}" --scale "${vars.scale}" --languages "${vars.languages}"
        --encoder "${vars.encoder}"

  - name: languages
    help: SADP in each language, from gold words and from raw text.
    script:
      - >-
        python -m spacy_sadp.experiments languages --configs "${vars.configs}" --data "${vars.data}"
        --results "${vars.results}" --scale "${vars.scale}" --languages "${vars.languages}"
        --encoder "${vars.encoder}"

  - name: trees
    help: DynGL and its baselines on basic trees.
    script:
      - >-
        python -m spacy_sadp.experiments trees --configs "${vars.configs}" --data "${vars.data}"
        --results "${vars.results}" --scale "${vars.scale}" --languages "${vars.languages}"
        --encoder "${vars.encoder}" --features "${vars.features}" --vectors "${vars.vectors}"

  - name: semantic
    help: DynGL and its baselines on SemEval-2015 graphs.
    script:
      - >-
        python -m spacy_sadp.experiments semantic --configs "${vars.configs}" --data "${vars.data}"
        --results "${vars.results}" --scale "${vars.scale}" --languages "${vars.languages}"
        --encoder "${vars.encoder}" --features "${vars.features}" --vectors "${vars.vectors}"

  - name: significance
    help: Several seeds with a t-test, or a bootstrap between the files `first` and `second`.
    script:
      - >-
        python -m spacy_sadp.experiments significance --configs "${vars.configs}" --data "${vars.data}"
        --results "${vars.results}" --scale "${vars.scale}" --languages "${vars.languages}"
        --encoder "${vars.encoder}" --features "${vars.features}" --vectors "${vars.vectors}"
        --gold "${vars.gold}" --first "${vars.first}" --second "${vars.second}"
