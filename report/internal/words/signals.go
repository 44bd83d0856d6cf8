package words

import (
	"seoaudit/message"
	"seoaudit/robots"
)

// What the reports say of Content-Signal lines.
var (
	SignalSearch  = message.Define("signals.search", "Use in search")
	SignalAIInput = message.Define("signals.ai-input", "Use in AI answers")
	SignalAITrain = message.Define("signals.ai-train", "Use in AI training")

	signalLabels = map[robots.Signal]message.Message{
		robots.Yes:       Yes,
		robots.No:        No,
		robots.NotStated: message.Fixed("signals.not-stated", "Not stated"),
	}
)

// Signal words the owner's answer on one use.
func Signal(s robots.Signal) message.Message { return signalLabels[s] }
