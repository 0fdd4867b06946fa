package store

// Erase removes the rows of a table that have a value in a column. The names must be trusted.
func Erase(table, column, value string) Statement {
	return SQL(`DELETE FROM `+table+` WHERE `+column+` = $1`, value)
}
