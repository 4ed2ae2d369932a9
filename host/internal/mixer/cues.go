package mixer

import (
	"cmp"
	"slices"

	"windfall/host/internal/scene"
)

const (
	// Overlaps is how many times a sound that plays once can overlap itself.
	Overlaps = 4
	// MaxPlaying is how many sounds that play once are streamed at a time.
	MaxPlaying = 32
	// maxLeaving bounds the voices that fade out, for a script that makes changes faster than they fade.
	maxLeaving = 32
	// stopFade is the seconds in which a loop dies away.
	stopFade = 0.03
)

// SetMusic makes a cue the only voice, by a cross-fade if it is not that already. One with no name is silence.
// Setting is the player's volume.
func (m *Mixer) SetMusic(cue scene.Cue, setting float32) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.crossFades = true
	m.useSetting(setting)
	fade := float64(cue.Fade)
	current := m.find(func(v *voice) bool { return !v.isLeaving })
	if current == nil && cue.Name == "" {
		return
	}
	if current == nil || current.key != keyOf(cue) {
		// Those that are leaving already begin again too, which keeps the sum of the powers.
		for _, v := range m.voices {
			v.leave(fade)
		}
	}
	if cue.Name != "" {
		m.keepPlaying(cue, fade, setting)
	}
	m.limitLeaving()
}

// SetLoops makes the cues the only voices that repeat.
func (m *Mixer) SetLoops(cues []scene.Cue, setting float32) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.useSetting(setting)
	for _, v := range m.voices {
		isWanted := slices.ContainsFunc(cues, func(cue scene.Cue) bool { return keyOf(cue) == v.key })
		if !isWanted && !v.isLeaving && !v.playsOnce() {
			v.leave(stopFade)
		}
	}
	for _, cue := range cues {
		m.keepPlaying(cue, 0, setting)
	}
	m.limitLeaving()
}

// useSetting leaves out the sounds that play once, whose own volume includes it.
func (m *Mixer) useSetting(setting float32) {
	for _, v := range m.voices {
		if !v.playsOnce() {
			v.setting.moveTo(float64(setting), glide)
		}
	}
}

// keepPlaying starts a cue at its position, unless it is playing. Then it is left where it is, and only adjusted.
func (m *Mixer) keepPlaying(cue scene.Cue, fade float64, setting float32) {
	v := m.find(func(v *voice) bool { return v.key == keyOf(cue) })
	if v == nil {
		v = m.start(keyOf(cue), cue.Sound, setting, streamRequest{name: cue.Name, seconds: cue.Position, repeats: true})
		v.enter(fade)
	} else if v.isLeaving {
		v.enter(fade)
	}
	v.adjust(cue.Sound, fade)
}

// Play streams a sound once. It takes the place of the oldest, of its name or else of all, if there are too many.
// It reports whether one of another name was cut off.
func (m *Mixer) Play(sound scene.Sound) (cutOff bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	all := m.filter(func(v *voice) bool { return v.playsOnce() && !v.isLeaving })
	alike := m.filter(func(v *voice) bool { return v.playsOnce() && !v.isLeaving && v.key.name == sound.Name })
	if len(alike) == Overlaps {
		alike[0].leave(leastFade)
	} else if len(all) == MaxPlaying {
		all[0].leave(leastFade)
		cutOff = true
	}
	v := m.start(key{name: sound.Name, began: -1}, sound, 1, streamRequest{name: sound.Name})
	v.fade = fade{steady(1)}
	m.limitLeaving()
	return cutOff
}

func (v *voice) playsOnce() bool { return v.key.began < 0 }

// limitLeaving drops the faintest.
func (m *Mixer) limitLeaving() {
	m.dropGone()
	leaving := m.filter(func(v *voice) bool { return v.isLeaving })
	if extra := len(leaving) - maxLeaving; extra > 0 {
		slices.SortFunc(leaving, func(a, b *voice) int { return cmp.Compare(a.fade.power(), b.fade.power()) })
		m.drop(func(v *voice) bool { return slices.Contains(leaving[:extra], v) })
	}
}

// find returns the oldest voice that matches, or nil.
func (m *Mixer) find(matches func(*voice) bool) *voice {
	if i := slices.IndexFunc(m.voices, matches); i >= 0 {
		return m.voices[i]
	}
	return nil
}

func (m *Mixer) filter(matches func(*voice) bool) (voices []*voice) {
	for _, v := range m.voices {
		if matches(v) {
			voices = append(voices, v)
		}
	}
	return voices
}
