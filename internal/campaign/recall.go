package campaign

import (
	"context"
	"errors"

	"fabled.example/fabledc/internal/campaign/store"
)

// minRecallKey is the length of a key that can stand as a secret. An ended token alone must open nothing,
// as it may have been replaced because the wrong person saw it.
const minRecallKey = 32

// RecallInvitation repeats the answer to a GM who replaced their own token, and may have lost it on the way.
// It takes that request's key and the ended token, and gives nil for anything else or once the new token has ended too.
func (s *Service) RecallInvitation(
	ctx context.Context, campaign, member, key string, ended ...string,
) (*Invitation, error) {
	if len(key) < minRecallKey {
		return nil, nil
	}
	asker := &Caller{service: s, Member: &Member{ID: member}, Key: key}
	row, found, err := store.GetAnswer(ctx, s.store, asker.answerID())
	if !found {
		return nil, err
	}
	for _, token := range ended {
		asker.token = token
		var first answer[Invitation]
		if asker.unseal(row.Sealed, &first) != nil {
			continue
		}
		holder, err := s.Enter(ctx, campaign, first.Value.Token)
		if err == nil && holder.ID() == member {
			return &first.Value, nil
		} else if err != nil && !errors.As(err, new(*Problem)) {
			return nil, err
		}
	}
	return nil, nil
}
