# The database that holds every order.
resource "random_id" "db2" {
  prefix      = "orders-"
  byte_length = 4
}

# Paid orders wait in this queue until the warehouse takes them.
module "stuff" {
  source = "./modules/queue"

  name = "shipping"
}

resource "local_file" "app_config" {
  filename = "out/app.json"
  content = jsonencode({
    database = random_id.db2.hex
    queue    = module.stuff.id
  })
}
