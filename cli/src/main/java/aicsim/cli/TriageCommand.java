package aicsim.cli;

import picocli.CommandLine.Command;

@Command(name = "triage", hidden = true)
final class TriageCommand {}
