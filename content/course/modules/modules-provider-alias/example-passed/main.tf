module "website" {
  source = "./modules/website"
  providers = {
    random      = random
    random.cert = random.us
  }
}
