title: spacy-sadp
description: >
  Train enhanced Universal Dependencies parsers. Set a variable on the command line, as in
  `spacy project run train . --vars.minutes 30`. docs/training.md explains them all.

vars:
  # Where `spacy project assets` gets UD English-EWT r2.16: a URL, or a folder with its three .conllu files.
  ewt: https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/4c89b5833a70aa5ed3a00bad2f23f57992cc7df8
  # Where `spacy project assets --extra` gets single files of other treebanks.
  ud_files: https://raw.githubusercontent.com/UniversalDependencies
  # Which treebanks `fetch` gets, as in "Czech-CAC Tamil-TTB", and where their git repositories are.
  treebanks: ""
  ud: https://github.com/UniversalDependencies
  # CoNLL-U files. While `train` is EWT's, an empty `dev` or `test` means EWT's too.
  train: assets/en_ewt-ud-train.conllu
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
  # The length of the schedule: the first of these three that is not 0.
  minutes: 0
  steps: 0
  epochs: 10
  # The folder with sadp.cfg and dyngl.cfg. configs/en_large repeats the training of that model.
  configs: configs
  # Where `export` writes int8 weights.
  weights: training/weights
  # Weights to go on from: a shipped model's name, or a folder.
  start: ""
  # For `distil`: a file or folder of plain text, about how many words to take (0 for all), who parses them, and
  # where the parses go.
  text: ""
  words: 0
  teacher: en_small
  taught: training/taught
  # The student is `start`, or en_small, with so many layers and feed-forward units (0 for all), and parsers so wide.
  layers: 3
  units: 768
  width: 128
  # How often it reads the parses, or `multilingual` its treebanks, unless `minutes` or `steps` is set.
  passes: 1
  # For `multilingual`: each language's files, where they are prepared, how many of the encoder's layers are kept, and
  # how many of those get no adapter. `languages` can name some of the table's.
  language_table: assets/languages.tsv
  prepared: training/languages
  encoder_layers: 9
  frozen_layers: 6
  # Where the workflow `enhancer` saves its model, and where `ship-enhancers` saves its two.
  enhancer: training/enhancer
  enhancers: spacy_sadp/enhancer/models
  # The folder that `fetch` fills, and that `multilingual`, `ship-enhancers` and the papers' workflows search for treebanks.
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
  # For `spacy project assets --extra`: what the shipped any-language enhancer learns from, besides EWT.
  # The command `fetch` gets any other treebank.
  - dest: assets/Czech-CLTT/cs_cltt-ud-train.conllu
    url: ${vars.ud_files}/UD_Czech-CLTT/b1d6be45b00d0d6fb9c7ec576b2d3d822b991254/cs_cltt-ud-train.conllu
    checksum: 4957e8493b5cdf9126ea7a2bdf1a02e3
    extra: true
  - dest: assets/Czech-CLTT/cs_cltt-ud-dev.conllu
    url: ${vars.ud_files}/UD_Czech-CLTT/b1d6be45b00d0d6fb9c7ec576b2d3d822b991254/cs_cltt-ud-dev.conllu
    checksum: d28d68836b36470d2bdcc28a2f67802e
    extra: true
  - dest: assets/Dutch-Alpino/nl_alpino-ud-dev.conllu
    url: ${vars.ud_files}/UD_Dutch-Alpino/b323b32cdd66ef2a9c7c86ed078620e103e078dc/nl_alpino-ud-dev.conllu
    checksum: 5d3ae90ce3fa653c1f18e0437731c52a
    extra: true
  - dest: assets/Finnish-TDT/fi_tdt-ud-dev.conllu
    url: ${vars.ud_files}/UD_Finnish-TDT/e7ad38b96189b3f43472442703d26b8a315b6589/fi_tdt-ud-dev.conllu
    checksum: 2ea22d5d3d91f97943432a9e9b3c44fe
    extra: true
  - dest: assets/Lithuanian-ALKSNIS/lt_alksnis-ud-dev.conllu
    url: ${vars.ud_files}/UD_Lithuanian-ALKSNIS/84a9ef5fa9553e54870ec92f69f8f3b785abd410/lt_alksnis-ud-dev.conllu
    checksum: 2fefe1b0bb5197073fec1bd52ca447a3
    extra: true
  - dest: assets/Slovak-SNK/sk_snk-ud-dev.conllu
    url: ${vars.ud_files}/UD_Slovak-SNK/79ecef5752dae4ca7d8c92e82374dc313fd098b6/sk_snk-ud-dev.conllu
    checksum: 312fdba6c41b492e03d8307cd5801ce3
    extra: true
  - dest: assets/Swedish-Talbanken/sv_talbanken-ud-dev.conllu
    url: ${vars.ud_files}/UD_Swedish-Talbanken/463c1eb7176c19e8d7cc54e5f5b0f21d6d6ce44d/sv_talbanken-ud-dev.conllu
    checksum: e55270326867102d4d5a2f259848d0c5
    extra: true

workflows:
  train: [check, fit, calibrate, evaluate]
  distil: [check, teach, learn, calibrate, evaluate]
  multilingual: [fetch-languages, prepare-languages, learn-languages, calibrate-languages, evaluate-languages]
  ship: [export, evaluate-weights]
  enhancer: [fit-enhancer, evaluate-enhancer]
  ship-enhancers: [ship-english-enhancer, ship-any-enhancer]

# A step with `outputs` is skipped if its script, `deps` and `outputs` are as it left them, unless you add --force.
# `no_skip` marks the steps that also read files which can be left out, and so cannot be listed.
commands:
  - name: fetch
    help: Get the CoNLL-U files of the UD treebanks that `treebanks` names.
    script:
      - >-
        python -m spacy_sadp.experiments fetch --treebanks "${vars.treebanks}" --ud "${vars.ud}"
        --pins assets/treebanks.tsv --data "${vars.data}"
    deps: [assets/treebanks.tsv]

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
        --output "${vars.output}" --minutes ${vars.minutes} --steps ${vars.steps} --epochs ${vars.epochs}
    # Without the slash, weasel would join the two variables into one path.
    deps: ["${vars.configs}/", "${vars.train}"]
    # Not the whole folder, which `calibrate` and `evaluate` go on to change.
    outputs: ["${vars.output}/config.cfg", "${vars.output}/meta.json", "${vars.output}/vocab"]

  - name: teach
    help: Parse plain text for a student to learn from, or go on from the last finished shard.
    script:
      - >-
        python -m spacy_sadp.distillation teach --text "${vars.text}" --words ${vars.words}
        --teacher "${vars.teacher}" --taught "${vars.taught}"
    outputs: ["${vars.taught}/teaching.json"]
    no_skip: true

  - name: learn
    help: Train a student on the teacher's parses and the treebank, or go on from its last checkpoint.
    script:
      - >-
        python -m spacy_sadp.distillation learn --taught "${vars.taught}" --train "${vars.train}" --dev "${vars.dev}"
        --configs "${vars.configs}" --lang "${vars.lang}" --parser "${vars.parser}" --start "${vars.start}"
        --layers ${vars.layers} --units ${vars.units} --width ${vars.width} --encoder-rate ${vars.encoder_rate}
        --output "${vars.output}" --minutes ${vars.minutes} --steps ${vars.steps} --passes ${vars.passes}
    deps: ["${vars.configs}/", "${vars.taught}/", "${vars.train}"]
    outputs: ["${vars.output}/config.cfg", "${vars.output}/meta.json", "${vars.output}/vocab"]

  - name: calibrate
    help: Fit the edge scores to dev, so that they are probabilities.
    script:
      - >-
        python -m spacy_sadp.training calibrate "${vars.output}" --task "${vars.task}"
        --train "${vars.train}" --dev "${vars.dev}"
    deps: ["${vars.output}"]

  - name: evaluate
    help: Score the trained pipeline on dev and test, from gold words and from raw text.
    script:
      - >-
        python -m spacy_sadp.training evaluate "${vars.output}" --scores "${vars.output}/scores.json"
        --task "${vars.task}" --train "${vars.train}" --dev "${vars.dev}" --test "${vars.test}"
    deps: ["${vars.output}"]
    outputs: ["${vars.output}/scores.json"]
    no_skip: true

  - name: export
    help: Write the trained pipeline's weights as int8, as the package ships them.
    script:
      - python -m spacy_sadp.training export "${vars.output}" "${vars.weights}"
    deps: ["${vars.output}"]
    outputs: ["${vars.weights}"]

  - name: evaluate-weights
    help: Score exported weights, or a shipped model by its name.
    script:
      - >-
        python -m spacy_sadp.training evaluate "${vars.weights}" --task "${vars.task}"
        --train "${vars.train}" --dev "${vars.dev}" --test "${vars.test}"

  - name: fetch-languages
    help: Get the treebanks and word lists of `multilingual` that are not there yet.
    script:
      - >-
        python -m spacy_sadp.multilingual fetch --table "${vars.language_table}" --languages "${vars.languages}"
        --pins assets/treebanks.tsv --word-lists assets/word_lists.tsv --ud "${vars.ud}" --data "${vars.data}"
        --prepared "${vars.prepared}"
    deps: ["${vars.language_table}"]

  - name: prepare-languages
    help: Give each language's trees graphs, and learn its tokenizer and tables.
    script:
      - >-
        python -m spacy_sadp.multilingual prepare --table "${vars.language_table}" --languages "${vars.languages}"
        --data "${vars.data}" --encoder "${vars.encoder}" --prepared "${vars.prepared}"
    deps: ["${vars.language_table}"]

  - name: learn-languages
    help: Train one model on all the languages and export it, or go on from the last checkpoint of the same run.
    script:
      - >-
        python -m spacy_sadp.multilingual learn --table "${vars.language_table}" --languages "${vars.languages}"
        --prepared "${vars.prepared}" --encoder "${vars.encoder}" --layers ${vars.encoder_layers}
        --frozen ${vars.frozen_layers} --adapter ${vars.adapter} --start "${vars.start}" --weights "${vars.weights}"
        --minutes ${vars.minutes} --steps ${vars.steps} --passes ${vars.passes}
    deps: ["${vars.prepared}/", "${vars.language_table}"]
    outputs: ["${vars.weights}/weights.safetensors"]

  - name: calibrate-languages
    help: Fit each language's edge scores to its dev sentences.
    script:
      - >-
        python -m spacy_sadp.multilingual calibrate "${vars.weights}" --prepared "${vars.prepared}"
        --table "${vars.language_table}" --languages "${vars.languages}"

  - name: evaluate-languages
    help: Score each language from raw text.
    script:
      - >-
        python -m spacy_sadp.multilingual evaluate "${vars.weights}" --data "${vars.data}"
        --table "${vars.language_table}" --languages "${vars.languages}"

  - name: fit-enhancer
    help: Train an enhancer on a treebank that has DEPS, or on a small corrected sample.
    script:
      - >-
        python -m spacy_sadp.enhancer fit --train "${vars.train}" --start "${vars.start}"
        --output "${vars.enhancer}"
    deps: ["${vars.train}"]
    outputs: ["${vars.enhancer}"]

  - name: evaluate-enhancer
    help: Score an enhancer on the gold trees of dev and test.
    script:
      - >-
        python -m spacy_sadp.enhancer evaluate "${vars.enhancer}"
        --train "${vars.train}" --dev "${vars.dev}" --test "${vars.test}"

  - name: ship-english-enhancer
    help: Train the shipped English enhancer.
    script:
      - python -m spacy_sadp.enhancer ship en --data "${vars.data}" --output "${vars.enhancers}"
    outputs: ["${vars.enhancers}/en"]
    no_skip: true

  - name: ship-any-enhancer
    help: Train the shipped any-language enhancer.
    script:
      - python -m spacy_sadp.enhancer ship any --data "${vars.data}" --output "${vars.enhancers}"
    outputs: ["${vars.enhancers}/any"]
    no_skip: true

  - name: benchmark
    help: Time both parsers beside their peers on EWT, and spaCy's training loop beside a bare one.
    script:
      - >-
        python -m benchmarks.speed "${vars.data}/en_ewt-ud-dev.conllu" --model "${vars.model}"
        --peers "${vars.peers}" --device "${vars.device}" --threads ${vars.threads}
      - >-
        python -m benchmarks.training_speed "${vars.data}/en_ewt-ud-train.conllu"
        --config "${vars.configs}/sadp.cfg" --device "${vars.device}" --threads ${vars.threads}
    deps: ["${vars.data}/en_ewt-ud-train.conllu", "${vars.data}/en_ewt-ud-dev.conllu"]

  - name: paper
    help: SADP as published, beside the paper's four baselines.
    script:
      - >-
        python -m spacy_sadp.experiments paper --configs "${vars.configs}" --data "${vars.data}"
        --results "${vars.results}" --scale "${vars.scale}" --languages "${vars.languages}"
        --encoder "${vars.encoder}"
    deps: ["${vars.configs}"]
    outputs: ["${vars.results}/${vars.scale}/paper.md"]
    no_skip: true

  - name: ablations
    help: SADP's variants A to G, its layers, and its hierarchies.
    script:
      - >-
        python -m spacy_sadp.experiments ablations --configs "${vars.configs}" --data "${vars.data}"
        --results "${vars.results}" --scale "${vars.scale}" --languages "${vars.languages}"
        --encoder "${vars.encoder}"
    deps: ["${vars.configs}"]
    outputs: ["${vars.results}/${vars.scale}/ablations.md"]
    no_skip: true

  - name: languages
    help: SADP in each language, from gold words and from raw text.
    script:
      - >-
        python -m spacy_sadp.experiments languages --configs "${vars.configs}" --data "${vars.data}"
        --results "${vars.results}" --scale "${vars.scale}" --languages "${vars.languages}"
        --encoder "${vars.encoder}"
    deps: ["${vars.configs}"]
    outputs: ["${vars.results}/${vars.scale}/languages.md"]
    no_skip: true

  - name: trees
    help: DynGL and its baselines on basic trees.
    script:
      - >-
        python -m spacy_sadp.experiments trees --configs "${vars.configs}" --data "${vars.data}"
        --results "${vars.results}" --scale "${vars.scale}" --languages "${vars.languages}"
        --encoder "${vars.encoder}" --features "${vars.features}" --vectors "${vars.vectors}"
    deps: ["${vars.configs}"]
    outputs: ["${vars.results}/${vars.scale}/trees.md"]
    no_skip: true

  - name: semantic
    help: DynGL and its baselines on SemEval-2015 graphs.
    script:
      - >-
        python -m spacy_sadp.experiments semantic --configs "${vars.configs}" --data "${vars.data}"
        --results "${vars.results}" --scale "${vars.scale}" --languages "${vars.languages}"
        --encoder "${vars.encoder}" --features "${vars.features}" --vectors "${vars.vectors}"
    deps: ["${vars.configs}"]
    outputs: ["${vars.results}/${vars.scale}/semantic.md"]
    no_skip: true

  - name: significance
    help: Several seeds with a t-test, or a bootstrap between the files `first` and `second`.
    script:
      - >-
        python -m spacy_sadp.experiments significance --configs "${vars.configs}" --data "${vars.data}"
        --results "${vars.results}" --scale "${vars.scale}" --languages "${vars.languages}"
        --encoder "${vars.encoder}" --features "${vars.features}" --vectors "${vars.vectors}"
        --gold "${vars.gold}" --first "${vars.first}" --second "${vars.second}"
    deps: ["${vars.configs}"]
    outputs: ["${vars.results}/${vars.scale}/significance.md"]
    no_skip: true
