moved {
  from = random_id.test
  to   = random_id.db2
}
