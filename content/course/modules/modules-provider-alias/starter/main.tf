module "backup" {
  source = "./modules/backup"

  name = "orders"
}

resource "local_file" "price_list" {
  provider = local.sydney

  filename = "out/sydney/prices.txt"
  content  = "All prices are in Australian dollars.\n"
}
