// Package store keeps analysed stories in Postgres.
//
// A write appends what is new, works out again which revisions stand and which
// stories are copies, and records the difference, all in one transaction. Writers
// take turns, so the views depend only on the set of messages stored: not on
// their order, on repeats, or on how many processes wrote them.
package store

import (
	"context"
	"embed"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"tenor/migrations"
)

//go:embed sql
var sqlFiles embed.FS

func statement(name string) string {
	sql, err := sqlFiles.ReadFile("sql/" + name + ".sql")
	if err != nil {
		panic(err)
	}
	return string(sql)
}

// Store is a pool of connections to one database. It is safe for concurrent use.
type Store struct {
	pool *pgxpool.Pool
}

// Open prepares a store without touching the network.
func Open(url string) (*Store, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, errors.New("DATABASE_URL is not a Postgres connection string") // the cause may quote the password
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = 10 * time.Second
	}
	pool, err := pgxpool.NewWithConfig(context.Background(), config)
	return &Store{pool}, err
}

// Migrate brings the schema up to date.
func (s *Store) Migrate(ctx context.Context) error {
	return migrations.Apply(ctx, s.pool.Config().ConnConfig)
}

// Close drops the connections.
func (s *Store) Close() { s.pool.Close() }

// transact runs work in a transaction that opens with the setup statements.
func (s *Store) transact(ctx context.Context, setup string, work func(pgx.Tx) error) error {
	return pgx.BeginTxFunc(ctx, s.pool, pgx.TxOptions{BeginQuery: statement("begin") + setup}, work)
}

// columns gathers rows for a statement that takes an array for each column.
type columns [][]any

func (c *columns) add(row ...any) {
	if *c == nil {
		*c = make(columns, len(row))
	}
	for i, value := range row {
		(*c)[i] = append((*c)[i], value)
	}
}

// queue adds the statement to a batch, if there are any rows for it.
func (c columns) queue(batch *pgx.Batch, sql string) {
	if len(c) == 0 {
		return
	}
	args := make([]any, len(c))
	for i, column := range c {
		args[i] = column
	}
	batch.Queue(sql, args...)
}

// orNull stores an absent value as NULL.
func orNull[T comparable](value T) any {
	var zero T
	if value == zero {
		return nil
	}
	return value
}
