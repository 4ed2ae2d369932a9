package rules

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"windfall/host/internal/savedata"
	"windfall/host/internal/text"
	"windfall/host/internal/vm/script"
)

// ErrWrongOption is in the error for a name or a value that the rules do not take.
var ErrWrongOption = errors.New("--option")

// ParseOptions reads flags of the form NAME=VALUE or MOD:NAME=VALUE. It loads the scripts to learn their options,
// and again after each flag, since one option may decide which others there are. An error is a fault or an ErrWrongOption.
func ParseOptions(program *script.Program, setup Setup, flags []string) (parsed savedata.Set, err error) {
	others, _ := savedata.Parse(setup.Options) // The host wrote it.
	for _, flag := range flags {
		setup.Options = others.Changed(parsed.All()).String()
		g, err := loadInMode(program, setup, nil)
		if err != nil {
			return parsed, err
		}
		option, value, err := g.declared.parseOption(flag)
		if err != nil {
			return parsed, fmt.Errorf("%w %s: %w", ErrWrongOption, text.Shorten(flag, 80), err)
		}
		parsed = parsed.ChangedAt(option.Key(), value)
	}
	return parsed, nil
}

func (d Declaration) parseOption(flag string) (Option, savedata.Value, error) {
	name, typed, hasValue := strings.Cut(flag, "=")
	option, err := d.findOption(strings.TrimSpace(name))
	if err != nil {
		return option, "", err
	}
	value := option.parse(typed)
	if !hasValue {
		return option, "", fmt.Errorf("write it as NAME=VALUE; %s takes %s", option.FullName(), option.describeValues())
	}
	if value == "" {
		return option, "", fmt.Errorf("%s takes %s", option.FullName(), option.describeValues())
	}
	return option, value, nil
}

// findOption takes a mod's option by its name alone too, if no other has that name.
func (d Declaration) findOption(name string) (Option, error) {
	for _, isMeant := range []func(Option) bool{
		func(o Option) bool { return o.FullName() == name },
		func(o Option) bool { return text.Fold(o.FullName()) == text.Fold(name) },
		func(o Option) bool { return text.Fold(o.Name) == text.Fold(name) },
	} {
		found := slices.DeleteFunc(slices.Clone(d.Options), func(o Option) bool { return !isMeant(o) })
		if len(found) == 1 {
			return found[0], nil
		}
		if len(found) > 1 {
			return Option{}, fmt.Errorf("that may be any of %s", strings.Join(fullNames(found), ", "))
		}
	}
	if len(d.Options) == 0 {
		return Option{}, errors.New("the rules have no options")
	}
	names := fullNames(d.Options)
	problem := fmt.Sprintf("there is no option called %.60q", name)
	if nearest := text.Nearest(name, names); nearest != "" {
		problem += fmt.Sprintf(" (did you mean %q?)", nearest)
	}
	return Option{}, fmt.Errorf("%s; the options are %s", problem, strings.Join(names, ", "))
}

func fullNames(options []Option) (names []string) {
	for _, option := range options {
		names = append(names, option.FullName())
	}
	return names
}

// parse returns the empty value for one that the option does not take.
func (o Option) parse(typed string) savedata.Value {
	if index := slices.IndexFunc(o.Choices, func(v savedata.Value) bool { return DescribeOption(v) == typed }); index >= 0 {
		return o.Choices[index]
	}
	word := text.Fold(strings.TrimSpace(typed))
	n, err := strconv.ParseFloat(word, 64)
	switch {
	case o.Kind == SwitchOption && slices.Contains([]string{"on", "true", "yes", "1"}, word):
		return savedata.Encode(true)
	case o.Kind == SwitchOption && slices.Contains([]string{"off", "false", "no", "0"}, word):
		return savedata.Encode(false)
	case o.Kind == NumberOption && err == nil && n >= o.Min && n <= o.Max:
		if nearest := o.Nearest(n); roundDecimals(NumberOf(nearest), optionDecimals) == roundDecimals(n, optionDecimals) {
			return nearest
		}
	}
	for _, choice := range o.Choices {
		if text.Fold(DescribeOption(choice)) == word || err == nil && choice.Decode() == n {
			return choice
		}
	}
	return ""
}

func (o Option) describeValues() string {
	switch o.Kind {
	case NumberOption:
		return fmt.Sprintf("a number from %s, in steps of %s from %s", o.describeRange(), DescribeOption(savedata.Encode(o.Step)), DescribeOption(o.Default))
	case SwitchOption:
		return "true or false (or on or off)"
	}
	var words []string
	for _, choice := range o.Choices {
		words = append(words, DescribeOption(choice))
	}
	return "one of " + strings.Join(words, ", ")
}
