from tabletop_widgets.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
