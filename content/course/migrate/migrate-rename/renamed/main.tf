# The database that holds every order.
resource "random_id" "orders_db" {
  prefix      = "orders-"
  byte_length = 4
}

# Paid orders wait in this queue until the warehouse takes them.
module "shipping_queue" {
  source = "./modules/queue"

  name = "shipping"
}

resource "local_file" "app_config" {
  filename = "out/app.json"
  content = jsonencode({
    database = random_id.orders_db.hex
    queue    = module.shipping_queue.id
  })
}
