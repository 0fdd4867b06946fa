package main

// program lists the commands in the order that help shows them.
func program() command {
	return command{
		summary: "fabledc checks, tests, builds and serves tabletop rulebooks.",
		help: `Exit status: 0 when all is well; 1 when the project, file or dice expression is
at fault; 2 for wrong usage, or where there is no project.`,
		verbs: []command{
			initCommand, checkCommand, testCommand, buildCommand, devCommand,
			fuzzCommand, whyCommand, simulateCommand,
			typesCommand, lspCommand, explainCommand, localeCommand,
			rollCommand, oddsCommand,
			serveCommand, diffCommand, upgradeCommand, verifyCommand, exportCommand, importCommand,
			skinCommand, scoreCommand, completionCommand, versionCommand,
			// Only other programs run these.
			devBuildCommand, lspWorkCommand, trialCommand, completeCommand(),
		},
	}
}
