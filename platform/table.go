package platform

// unknown has a place for every part.
var unknown = &Platform{ID: "any", where: places{
	Robots:    "In the file robots.txt at the top of the site, or in the setting that generates it.",
	Sitemap:   "In the tool or setting that generates the sitemap.",
	Noindex:   "In the page's search engine settings or its template.",
	Canonical: "In the page's search engine settings, or in the template that writes its head.",
	Hreflang:  "In the template or translation tool that writes the language links.",
	Redirects: "In the redirect rules of the site, its web server or its CDN.",
	Template:  "In the template that these pages share.",
	Content:   "In the editor of each page, or in the menu or template that the pages share.",
	Headers:   "In the header rules of the web server, the CDN or the host, or in the code that sends the page.",
	Server:    "On the web server or CDN, through whoever hosts the site.",
}}

// table has each platform before its plugins. A menu or setting is named only where a source confirms its name.
var table = []*Platform{
	{
		is: WordPress, ID: "wordpress", Name: "WordPress",
		marks: []mark{sends("Link", "https://api.w.org/"), sign(Generator, "WordPress"),
			sign(Asset, "/wp-content/"), sign(Asset, "/wp-includes/")},
		where: places{
			Robots:    "In robots.txt in WordPress's top folder. If there is none, start from the current /robots.txt to keep its rules.",
			Sitemap:   "In the WordPress plugin that writes the sitemap. WordPress's own, /wp-sitemap.xml, is changed by filters in code.",
			Noindex:   "In WordPress: Settings > Reading for the whole site, and the SEO plugin or the theme for single pages.",
			Canonical: "In WordPress's SEO plugin, or in the theme.",
			Redirects: "In a WordPress plugin for redirects, such as Redirection, or on the web server.",
			Template:  "In the WordPress theme, or in the plugin that adds to these pages.",
			Headers:   "In the header rules of the web server, the CDN or the host, or in a WordPress plugin that sends the header.",
		},
		stock: "/wp-admin/ /wp-admin/admin-ajax.php",
	},
	{
		is: Yoast, on: WordPress, ID: "yoast", Name: "Yoast SEO",
		marks: []mark{sign(Class, "yoast-schema-graph")},
		where: places{
			Robots:    "In WordPress: Yoast SEO > Tools > File editor.",
			Sitemap:   "Yoast SEO writes the sitemap. It drops a post that is deleted, or given a noindex or another canonical there.",
			Noindex:   "In WordPress: Yoast SEO's settings for the post or for its content type. Settings > Reading hides the whole site.",
			Canonical: "In WordPress: Yoast SEO's settings for the post.",
		},
	},
	{
		is: RankMath, on: WordPress, ID: "rank-math", Name: "Rank Math",
		marks: []mark{sign(Class, "rank-math-schema"), sign(Class, "rank-math-schema-pro")},
		where: places{
			Robots:    "In WordPress: Rank Math > General Settings > Edit robots.txt. A real robots.txt file on the server overrides it.",
			Sitemap:   "In WordPress: Rank Math's settings for the sitemap.",
			Noindex:   "In WordPress: Rank Math's settings for the post or for its content type. Settings > Reading hides the whole site.",
			Canonical: "In WordPress: Rank Math's settings for the post.",
		},
	},
	{
		is: AIOSEO, on: WordPress, ID: "aioseo", Name: "All in One SEO",
		marks: []mark{sign(Class, "aioseo-schema"), sign(Generator, "All in One SEO")},
		where: places{
			Robots:    "In WordPress: All in One SEO > Tools > Robots.txt Editor. A real robots.txt file on the server overrides it.",
			Sitemap:   "In WordPress: All in One SEO's settings for the sitemap.",
			Noindex:   "In WordPress: All in One SEO's settings for the post or its type. Settings > Reading hides the whole site.",
			Canonical: "In WordPress: All in One SEO's settings for the post.",
		},
	},
	{
		is: WooCommerce, on: WordPress, ID: "woocommerce", Name: "WooCommerce",
		marks: []mark{sign(Generator, "WooCommerce"), sign(Class, "woocommerce-no-js"), sign(Asset, "/plugins/woocommerce/")},
		stock: `/wp-content/uploads/wc-logs/ /wp-content/uploads/woocommerce_transient_files/ /wp-content/uploads/woocommerce_uploads/
			/*?add-to-cart= /*?*add-to-cart=`,
	},
	{
		is: Shopify, ID: "shopify", Name: "Shopify",
		marks: []mark{sends("Powered-By", "Shopify"), sign(MetaName, "shopify-digital-wallet"), sign(cookie, "_shopify_")},
		where: places{
			Robots: "In the Shopify theme's code: templates/robots.txt.liquid. Create that template if the theme has none. " +
				"Shopify's own rules come from a loop in it, where a condition can leave one out.",
			Sitemap:   "In the Shopify admin, on the product, collection or page itself. Its seo.hidden metafield hides it from search.",
			Noindex:   "In Shopify: the seo.hidden metafield of the product or page, or the robots tag in the theme's theme.liquid.",
			Canonical: "In the Shopify theme's code: theme.liquid.",
			Redirects: "In the Shopify admin's URL redirects. One works only where the old address no longer has a page.",
			Template:  "In the Shopify theme's code, or in the app that adds to these pages.",
			Server:    "Shopify runs the servers. Check the shop's domains and apps in its admin, then ask Shopify's support.",
		},
		fixed: []Part{Sitemap},
		stock: `/admin /cart /cart/ /cart.js /carts /orders /checkout /checkouts /checkouts/ /account /account/login /search
			/search/ /search/?* /policies/ /a/downloads/-/* /collections/*sort_by* /collections/*+* /collections/*%2B* /collections/*%2b*
			/collections/*filter*&*filter* /blogs/*+* /blogs/*%2B* /blogs/*%2b* /*?*oseid=* /*design_theme_id* /*preview_theme_id*
			/*?*preview_theme_id=* /*preview_script_id* /*?*ls=*&ls=* /*?*ls%3D*%3Fls%3D* /*?*ls%3d*%3fls%3d* /apple-app-site-association
			/.well-known/shopify/monorail /cdn/wpm/*.js /recommendations/products /services/login_with_shop`,
	},
	{
		// Hydrogen sends Shopify's marks too, but has no theme. With the marks of both, a shop is not taken for either.
		is: Hydrogen, ID: "hydrogen", Name: "Hydrogen",
		marks: []mark{sends("Powered-By", "Hydrogen")},
	},
	{
		is: Wix, ID: "wix", Name: "Wix",
		marks: []mark{sends("X-Wix-Request-Id", ""), sign(Generator, "Wix.com")},
		where: places{
			Robots:    "In Wix: the Robots.txt Editor among the SEO tools.",
			Sitemap:   "In Wix, on the page itself and in its SEO settings.",
			Noindex:   "In Wix: the page's SEO settings.",
			Canonical: "In Wix: the page's SEO settings, under Advanced SEO.",
			Redirects: "In Wix's settings for redirects.",
			Template:  "In the Wix editor, or in the code that was added to the site.",
			Server:    "Wix runs the servers. Check the site's domains there, then ask Wix's support.",
		},
		fixed: []Part{Sitemap},
		stock: "*?lightbox=",
	},
	{
		is: Squarespace, ID: "squarespace", Name: "Squarespace",
		marks: []mark{sends("Server", "Squarespace")},
		where: places{
			Robots:    "In Squarespace: Settings > Crawlers for the whole site, or Page Settings for a page's address.",
			Sitemap:   "In Squarespace, on the page itself and in Page Settings > SEO.",
			Noindex:   "In Squarespace: Page Settings > SEO, or the code that was added to the site.",
			Canonical: "Squarespace writes each page's canonical. Any other comes from code that was added to the site.",
			Redirects: "In Squarespace's settings for redirects.",
			Template:  "In the Squarespace editor, or in the code that was added to the site.",
			Server:    "Squarespace runs the servers. Check the site's domains there, then ask Squarespace's support.",
		},
		fixed: []Part{Robots, Sitemap, Canonical},
		stock: `/config /search /account$ /account/ /api/ /static/ /*?author=* /*&author=* /*?tag=* /*&tag=* /*?month=* /*&month=*
			/*?view=* /*&view=* /*?format=json /*&format=json /*?format=page-context /*&format=page-context /*?format=main-content
			/*&format=main-content /*?format=json-pretty /*&format=json-pretty /*?format=ical /*&format=ical
			/*?reversePaginate=* /*&reversePaginate=*`,
	},
	{
		is: Webflow, ID: "webflow", Name: "Webflow",
		marks: []mark{sign(Attribute, "data-wf-site"), sign(Generator, "Webflow")},
		where: places{
			Robots:    "In Webflow: Site settings > SEO > Indexing. Then publish the site.",
			Sitemap:   "In Webflow: Sitemap indexing in the page's settings, or the site's own sitemap if one was pasted in.",
			Noindex:   "In Webflow: Sitemap indexing in the page's settings, or the page's custom code.",
			Canonical: "In Webflow's SEO settings for the site or the page, or in the page's custom code.",
			Redirects: "In Webflow's settings for redirects.",
			Template:  "In Webflow: the page's template or custom code.",
		},
	},
	{
		is: Magento, ID: "magento", Name: "Magento",
		marks: []mark{sign(ScriptType, "text/x-magento-init"), sign(cookie, "X-Magento-Vary=")},
		where: places{
			Robots:    "In Magento: Content > Design > Configuration > Search Engine Robots.",
			Sitemap:   "In Magento's settings for the sitemap. Then generate it again.",
			Noindex:   "In Magento: Content > Design > Configuration > Search Engine Robots for the whole store, or else the theme.",
			Canonical: "In Magento's catalogue settings, or in the theme or an extension.",
			Redirects: "In Magento's URL rewrites, or on the web server.",
			Template:  "In the Magento theme.",
		},
		stock: `/index.php/ /*? /checkout/ /app/ /lib/ /*.php$ /pkginfo/ /report/ /var/ /catalog/ /customer/ /sendfriend/ /review/ /*SID=`,
	},
	{
		is: Drupal, ID: "drupal", Name: "Drupal",
		marks: []mark{sends("X-Generator", "Drupal"), sends("X-Drupal-Cache", ""), sends("X-Drupal-Dynamic-Cache", ""),
			sign(Generator, "Drupal")},
		where: places{
			Robots:    "In the file robots.txt in Drupal's web folder. Check that the edit survives an update of Drupal.",
			Sitemap:   "In the Drupal module that writes the sitemap.",
			Noindex:   "In the Drupal module that writes meta tags, or in the theme.",
			Canonical: "In the Drupal module that writes meta tags, or in the theme.",
			Redirects: "In a Drupal module for redirects, or on the web server.",
			Template:  "In the Drupal theme.",
		},
		stock: `/core/ /profiles/ /README.txt /README.md /web.config /admin/ /comment/reply/ /filter/tips /filter/tips/ /node/add/ /search/
			/user/login /user/login/ /user/logout /user/logout/ /user/register /user/register/ /user/password /user/password/`,
	},
	{
		is: Joomla, ID: "joomla", Name: "Joomla",
		marks: []mark{sign(Generator, "Joomla"), sign(Class, "joomla-script-options")},
		where: places{
			Robots:    "In the file robots.txt in Joomla's top folder.",
			Sitemap:   "In the Joomla extension that writes the sitemap.",
			Noindex:   "In Joomla's robots setting for the article, its menu item or the whole site.",
			Canonical: "In the Joomla extension or template that writes canonicals.",
			Redirects: "In Joomla's redirects, or on the web server.",
			Template:  "In the Joomla template.",
		},
		stock: `/administrator/ /api/ /bin/ /cache/ /cli/ /components/ /includes/ /installation/ /language/ /layouts/ /libraries/ /logs/
			/modules/ /plugins/ /tmp/`,
	},
	{
		is: PrestaShop, ID: "prestashop", Name: "PrestaShop",
		marks: []mark{sends("Powered-By", "PrestaShop"), sign(cookie, "PrestaShop-"), sign(Asset, "/modules/ps_")},
		where: places{
			Robots:    "In the file robots.txt in PrestaShop's top folder. Generating the file again in PrestaShop overwrites the edit.",
			Sitemap:   "In the PrestaShop module that writes the sitemap. Then generate it again.",
			Noindex:   "In PrestaShop: the page's own settings, the theme or an SEO module.",
			Canonical: "In the PrestaShop theme or an SEO module.",
			Template:  "In the PrestaShop theme.",
		},
		stock: `/*?order= /*&order= /*?tag= /*&tag= /*?id_currency= /*&id_currency= /*?search_query= /*&search_query= /*?back= /*&back=
			/*?n= /*&n= /*controller=addresses /*controller=address /*controller=authentication /*controller=cart /*controller=history
			/*controller=identity /*controller=my-account /*controller=order /*controller=password /*controller=search
			/app/ /cache/ /classes/ /config/ /controllers/ /download/ /js/ /localization/ /log/ /mails/ /modules/ /override/ /pdf/
			/src/ /tools/ /translations/ /upload/ /var/ /vendor/ /webservice/`,
	},
	{
		is: Shopware, ID: "shopware", Name: "Shopware",
		marks: []mark{sends("Sw-Version-Id", ""), sends("Sw-Language-Id", ""), sends("Sw-Context-Token", ""),
			sends("Sw-Invalidation-States", ""), sign(Asset, "/bundles/storefront/")},
		where: places{
			Robots:    "In Shopware's Basic information settings, or in the template robots.txt.twig.",
			Sitemap:   "In Shopware's settings for the sitemap.",
			Noindex:   "In the Shopware theme or an extension.",
			Canonical: "In Shopware: the product's SEO settings, or the theme.",
			Template:  "In the Shopware theme.",
		},
		stock: "/*? /*theme/ /media/*?ts=",
	},
	{
		is: NextJS, ID: "nextjs", Name: "Next.js",
		marks: []mark{sends("X-Powered-By", "Next.js"), sign(Asset, "/_next/static/"), sign(ID, "__NEXT_DATA__")},
		where: places{
			Robots:    "In the Next.js project: app/robots.ts (or .js), or else public/robots.txt.",
			Sitemap:   "In the Next.js project: app/sitemap.ts (or .js), or else the script that writes it.",
			Noindex:   "In the Next.js project: robots in the metadata of the page or its layout, or else its Head.",
			Canonical: "In the Next.js project: alternates.canonical in the metadata of the page or its layout.",
			Hreflang:  "In the Next.js project: alternates.languages in the page's metadata or in the sitemap.",
			Redirects: "In the Next.js project: redirects in next.config, or the middleware.",
			Template:  "In the Next.js project: the route's page or layout.",
			Headers: "In the Next.js project: headers in next.config, or the middleware. " +
				"If neither sets the header, the host or CDN does.",
		},
	},
	{
		is: Nuxt, ID: "nuxt", Name: "Nuxt",
		marks: []mark{sends("X-Powered-By", "Nuxt"), sign(Asset, "/_nuxt/"), sign(ID, "__nuxt"), sign(ID, "__NUXT_DATA__")},
		where: places{
			Robots:    "In the Nuxt project: public/robots.txt, or the settings of @nuxtjs/robots.",
			Sitemap:   "In the Nuxt project: the settings of the module that writes the sitemap.",
			Noindex:   "In the Nuxt project: robots in the page's useSeoMeta, or the settings of @nuxtjs/robots.",
			Canonical: "In the Nuxt project: useHead in the page or its layout.",
			Template:  "In the Nuxt project: the page or its layout.",
			Headers: "In the Nuxt project: routeRules, or the settings of @nuxtjs/robots. " +
				"If neither sets the header, the host or CDN does.",
		},
	},
	{
		is: Hugo, ID: "hugo", Name: "Hugo",
		marks: []mark{sign(Generator, "Hugo")},
		where: places{
			Robots:    "In the Hugo project: the robots.txt template if enableRobotsTXT is set, or else static/robots.txt.",
			Sitemap:   "In the Hugo project: the page's front matter, or the sitemap's template.",
			Noindex:   "In the Hugo project: the page's front matter, or the theme's template for the head.",
			Canonical: "In the Hugo project: baseURL, or the theme's template for the head.",
			Template:  "In the Hugo theme's templates.",
		},
	},
	{
		is: Docusaurus, ID: "docusaurus", Name: "Docusaurus",
		marks: []mark{sign(Generator, "Docusaurus"), sign(ID, "__docusaurus")},
		where: places{
			Robots:    "In the Docusaurus project: static/robots.txt.",
			Sitemap:   "In the Docusaurus project: the sitemap plugin's options.",
			Noindex:   "In the Docusaurus project: the page's head, or the configuration for the whole site.",
			Canonical: "In the Docusaurus project: the site's address in the configuration, or the page's head.",
			Template:  "In the Docusaurus theme.",
		},
	},
	{
		is: Ghost, ID: "ghost", Name: "Ghost",
		marks: []mark{sign(Generator, "Ghost")},
		where: places{
			Robots:    "In the Ghost theme: a robots.txt file in its top folder replaces Ghost's own.",
			Sitemap:   "In Ghost, on the post or page itself.",
			Noindex:   "In Ghost: the code that was added to the post or the site, or the theme.",
			Canonical: "In Ghost: the post's settings.",
			Redirects: "In Ghost's file of redirects.",
			Template:  "In the Ghost theme.",
		},
		fixed: []Part{Sitemap},
		stock: "/ghost/ /p/ /email/ /r/ /webmentions/ /webmentions/receive/",
	},
	{
		// Known by ManagedLines alone, as hosts send Cloudflare's headers for owners who have no account there.
		is: Cloudflare, ID: "cloudflare", Name: "Cloudflare",
		where: places{
			Robots: "In Cloudflare's security settings. Its managed robots.txt adds these lines, so they are not in the site's own file.",
		},
		fixed: []Part{Robots},
	},
}
