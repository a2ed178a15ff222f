site_name: Tabletop Widgets
site_dir: dist/docs
strict: true
validation: {omitted_files: warn, unrecognized_links: warn, anchors: warn}

theme:
  name: material
  font: false  # no request to another host
  features: [navigation.sections, content.code.copy]
  palette:
    - {media: "(prefers-color-scheme: light)", scheme: default, primary: teal}
    - {media: "(prefers-color-scheme: dark)", scheme: slate, primary: teal}

markdown_extensions: [tables, pycon, pymdownx.highlight, pymdownx.superfences]

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            inherited_members: true
            filters: ["!^_"]
            merge_init_into_class: true
            show_bases: false
            show_root_heading: true
            show_source: false

nav:
  - index.md
  - Play: [playing.md, rooms.md, bots.md, languages.md]
  - Teach: [ways-to-teach.md, teaching.md, lessons.md, classroom.md, site.md]
  - Calculate: [odds.md, tournaments.md, distributions.md, poker.md]
  - Reference: [api.md, command.md, default-table.md, files.md, draughts-files.md, limits.md, speed.md, strength.md]
  - Maintain: [architecture.md, adding-a-game.md]
