moved {
  from = random_id.test
  to   = random_id.db2
}

moved {
  from = random_id.db2
  to   = random_id.orders_db
}

moved {
  from = module.stuff
  to   = module.shipping_queue
}
