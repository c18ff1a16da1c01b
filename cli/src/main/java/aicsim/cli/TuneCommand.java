package aicsim.cli;

import picocli.CommandLine.Command;

@Command(name = "tune", hidden = true)
final class TuneCommand {}
