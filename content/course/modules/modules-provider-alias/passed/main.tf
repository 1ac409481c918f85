module "backup" {
  source = "./modules/backup"

  name = "orders"

  providers = {
    local.primary = local
    local.replica = local.dublin
  }
}

resource "local_file" "price_list" {
  provider = local.sydney

  filename = "out/sydney/prices.txt"
  content  = "All prices are in Australian dollars.\n"
}
